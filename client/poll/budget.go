package poll

import (
	"cmp"
	"time"

	"github.com/queuetop/queuetop/model"
)

// All polls together take at most promisedShare of the time, counted from the start over promiseSpan
// or longer. They get timeShare, or less where the first round was costly. A round of over 15 s can
// break the promise for a while, as the monitor must not go blind.
const (
	promisedShare = 0.1
	promiseSpan   = 5 * time.Minute
	timeShare     = 0.094
	leastShare    = 0.025
)

// Fetches ahead of their turn, which keys ask for, get hurryShare. They may run up a small
// debt, so that a first key press is always served.
const (
	hurryShare = 0.004
	hurryDebt  = time.Second
)

const (
	// leeway bounds, in seconds, the unspent time from which a slow answer may be paid for.
	leeway = 1.0
	// mostCredit is the largest debt, in seconds, that slows nothing down.
	mostCredit = 3.0
	// mostRounds bounds the debt, and so how far the share can shrink.
	mostRounds = 3
	// mostBorrowed is the largest debt, in seconds, that a turn taken early may leave.
	mostBorrowed = 3.0
)

// budget shares the scheduler's time out among the feeds.
type budget struct {
	tick    time.Duration
	feeds   [model.FeedCount]estimate
	saved   float64 // seconds of the share that went unspent; negative for a debt
	savedAt time.Time
	started time.Time
	opening float64   // seconds that the start took, but at most mostRounds of the present rounds
	lists   float64   // seconds that the whole lists before sweeps took
	paidOff time.Time // when the hurried fetches so far will be within their share

	overload     overload
	nextRecovery time.Time // a scheduler that is well and unwell by turns is not believed before then
}

// overload is a time in which even the info feed's trivial request has to wait.
type overload struct {
	since, until time.Time
	wait         time.Duration
}

// mayHurry charges for a fetch ahead of its turn, unless too many have been made.
func (b *budget) mayHurry(now time.Time, cost time.Duration) bool {
	if b.paidOff.Before(now) {
		b.paidOff = now
	}
	if b.paidOff.Sub(now).Seconds()*hurryShare > hurryDebt.Seconds() {
		return false
	}
	b.paidOff = b.paidOff.Add(time.Duration(float64(cost) / hurryShare))
	return true
}

// spend charges for an answer.
func (b *budget) spend(now time.Time, feed model.Feed, took time.Duration) {
	e := &b.feeds[feed]
	if feed == model.InfoFeed {
		b.noteHeartbeat(now, took)
		// Its request is trivial, so even a first slow answer is a stall.
		e.latest = max(e.latest, time.Millisecond)
	}
	// The requests take next to nothing, or a whole list, by turns.
	if erratic := feed == model.AsksFeed; !e.excuses(now, took) || erratic {
		left := b.savedBy(now) - took.Seconds()
		opening := e.learn(took.Seconds(), erratic, -left <= b.credit())
		b.saved, b.savedAt, b.opening = left+opening, now, b.opening+opening
		b.started = cmp.Or(b.started, now)
	}
	// A scheduler that has recovered is soon polled as before.
	mostDebt := mostRounds * b.round()
	b.saved, b.opening = max(b.saved, -mostDebt), min(b.opening, mostDebt)
}

// noteHeartbeat sees an overload end, which the other feeds would only do at their next turn, minutes later.
func (b *budget) noteHeartbeat(now time.Time, took time.Duration) {
	if took > stallTime {
		b.overload = overload{since: cmp.Or(b.overload.since, now.Add(-took)), until: now, wait: max(b.overload.wait, took)}
	}
	// The other answers that it held up need time to land.
	if now.Sub(b.overload.until) < stallTime {
		return
	}
	if b.overload.wait > 0 && !now.Before(b.nextRecovery) {
		for feed := range b.feeds {
			if e := &b.feeds[feed]; e.at.After(b.overload.since) && e.cost > stallTime.Seconds() {
				e.discount(b.overload.wait)
				b.nextRecovery = now.Add(promiseSpan)
			}
		}
	}
	b.overload = overload{}
}

// openSweep charges for a whole list, which says little of the steps that follow it.
func (b *budget) openSweep(feed model.Feed, took time.Duration) {
	const stepsInList = 10
	b.lists, b.feeds[feed].latest = b.lists+took.Seconds(), took/stepsInList
}

func (b *budget) savedBy(now time.Time) float64 {
	if b.savedAt.IsZero() {
		return 0
	}
	return min(b.saved+b.earning()*now.Sub(b.savedAt).Seconds(), leeway)
}

// mayBorrow keeps a scheduler whose answers take seconds from getting two such requests in a row.
func (b *budget) mayBorrow(now time.Time, feed model.Feed) bool {
	return max(b.feeds[feed].cost, b.feeds[feed].latest.Seconds())-b.savedBy(now) <= mostBorrowed
}

// round is the time of one fetch of each feed, and the leeway.
func (b *budget) round() float64 {
	round := leeway
	for _, e := range b.feeds {
		round += e.cost
	}
	return round
}

// credit is the debt that slows nothing down.
func (b *budget) credit() float64 { return min(b.round(), mostCredit) }

// share shrinks while more has been spent than the costs foretold, as when cheap and costly answers alternate.
func (b *budget) share() float64 {
	return b.earning() * b.credit() / max(b.credit(), -b.saved)
}

// earning is the share that leaves room in the promise for the start, and for the debt that costly answers run up.
func (b *budget) earning() float64 {
	// While a round takes under a second, timeShare has that room already.
	debt := 2 * max(b.credit()-2*leeway, 0)
	span := max(b.savedAt.Sub(b.started), promiseSpan).Seconds()
	return min(max(promisedShare-(b.opening+b.lists+debt)/span, leastShare), timeShare)
}
