package poll

import (
	"math"
	"sort"
	"time"

	"github.com/queuetop/queuetop/model"
)

// All requests together take at most promisedShare of the time, counted from the start over promiseSpan
// or longer. Polls get timeShare, or less where the first round was costly, but never go blind for it.
const (
	promisedShare = 0.1
	promiseSpan   = 5 * time.Minute
	timeShare     = 0.094
	leastShare    = 0.025
)

// Fetches ahead of their turn, which keys ask for, share the rest of the tenth. They may run up a small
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

// An answer that takes over stallTime, and stallFactor times as long as the one before, was held up by a stall.
const (
	stallTime   = time.Second
	stallFactor = 4
)

// The info feed's request is trivial and shows that the scheduler lives, so however slow the answers
// get, it is not stretched beyond heartbeat, nor charged more than heartbeatShare. While the queues
// come less often than quickHeartbeat, it comes that often, if that takes no more than quickShare.
const (
	quickHeartbeat = 5 * time.Second
	quickShare     = 0.002
	heartbeat      = 20 * time.Second
	heartbeatShare = 0.01
)

// pace says how often a feed is wanted, in polling intervals. One that would then take more than its
// light share of the time slows down even while the budget has room, but only to costlyTicks. Its
// weight is how much its freshness matters when the budget does not allow even that.
type pace struct {
	ticks, costlyTicks time.Duration
	lightShare, weight float64
}

func paceOf(feed model.Feed) pace {
	const major, minor = 0.025, 0.0025
	return [model.FeedCount]pace{
		model.InfoFeed:   {ticks: 10, costlyTicks: 10, lightShare: minor, weight: 0.01},
		model.QueuesFeed: {ticks: 1, costlyTicks: 2, lightShare: major, weight: 1},
		model.UsersFeed:  {ticks: 2, costlyTicks: 6, lightShare: major, weight: 0.1},
		model.NodesFeed:  {ticks: 2, costlyTicks: 12, lightShare: minor, weight: 0.02},
		model.AppsFeed:   {ticks: 1, costlyTicks: 6, lightShare: major, weight: 0.2},
		model.AsksFeed:   {ticks: 1, costlyTicks: 6, lightShare: major, weight: 0.05},
		model.EndedFeed:  {ticks: 5, costlyTicks: 12, lightShare: minor, weight: 0.01},
	}[feed]
}

// budget shares the scheduler's time out among the feeds.
type budget struct {
	tick    time.Duration
	cost    [model.FeedCount]float64 // seconds per fetch
	latest  [model.FeedCount]time.Duration
	answers [model.FeedCount]int
	saved   float64 // seconds of the share that went unspent; negative for a debt
	savedAt time.Time
	started time.Time
	opening float64   // seconds that the first round took, and the second beyond what was guessed of it
	lists   float64   // seconds that the whole lists before sweeps took
	paidOff time.Time // when the hurried fetches so far will be within their share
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

// spend charges for an answer, and judges by it what the next will cost.
func (b *budget) spend(now time.Time, feed model.Feed, took time.Duration) {
	// The requests take next to nothing, or a whole list, by turns.
	erratic := feed == model.AsksFeed
	// One stalled answer says nothing of the cost, and would hide a death for minutes. A second does.
	before := b.latest[feed]
	if feed == model.InfoFeed {
		// Its request is trivial, so even a first slow answer is a stall.
		before = max(before, time.Millisecond)
	}
	if b.latest[feed] = took; before > 0 && !erratic && took > max(stallTime, stallFactor*before) {
		return
	}
	b.answers[feed]++
	switch seconds := took.Seconds(); {
	case b.answers[feed] == 1:
		// The first answers are cold, and made all at once.
		b.cost[feed], b.opening = seconds/2, b.opening+seconds
		b.pay(now, 0)
	case b.answers[feed] == 2 && !erratic:
		b.pay(now, min(seconds, b.cost[feed]))
		b.cost[feed], b.opening = seconds, b.opening+max(seconds-b.cost[feed], 0)
	default:
		b.pay(now, seconds)
		b.cost[feed] = b.smoothed(b.cost[feed], seconds, erratic)
	}
	// A scheduler that has recovered is soon polled as before.
	mostDebt := mostRounds * b.round()
	b.saved, b.opening = max(b.saved, -mostDebt), min(b.opening, mostDebt)
}

// smoothed follows a rising cost at once, unless savings or credit pay for it: one pause of the
// scheduler's garbage collector should not age every feed.
func (b *budget) smoothed(cost, latest float64, erratic bool) float64 {
	paid := -b.saved <= b.credit()
	switch {
	case latest < cost && erratic && !paid:
		// Cheap answers between costly ones must not hide those.
		return cost
	case latest < cost, paid:
		// As fast down as up, or uneven answers would be undercharged, unless the scheduler has plainly recovered.
		return min(cost+(latest-cost)/4, 2*latest)
	}
	return latest
}

// openSweep charges for a whole list, which says little of the steps that follow it.
func (b *budget) openSweep(feed model.Feed, took time.Duration) {
	const stepsInList = 10
	b.lists, b.latest[feed] = b.lists+took.Seconds(), took/stepsInList
}

func (b *budget) pay(now time.Time, seconds float64) {
	if b.started.IsZero() {
		b.started = now
	}
	b.saved, b.savedAt = b.savedBy(now)-seconds, now
}

func (b *budget) savedBy(now time.Time) float64 {
	if b.savedAt.IsZero() {
		return 0
	}
	return min(b.saved+timeShare*now.Sub(b.savedAt).Seconds(), leeway)
}

// mayBorrow keeps a scheduler whose answers take seconds from getting two such requests in a row.
func (b *budget) mayBorrow(now time.Time, feed model.Feed) bool {
	return max(b.cost[feed], b.latest[feed].Seconds())-b.savedBy(now) <= mostBorrowed
}

// round is the time of one fetch of each feed, and the leeway.
func (b *budget) round() float64 {
	round := leeway
	for _, cost := range b.cost {
		round += cost
	}
	return round
}

// credit is the debt that slows nothing down.
func (b *budget) credit() float64 { return min(b.round(), mostCredit) }

// share shrinks while more has been spent than the costs foretold, as when cheap and costly answers alternate.
// It also leaves room in the promise for what the start took, and a little more, as answers vary.
func (b *budget) share() float64 {
	const margin = 1.1
	room := promisedShare - margin*(b.opening+b.lists)/max(b.savedAt.Sub(b.started), promiseSpan).Seconds()
	return min(timeShare*b.credit()/max(b.credit(), -b.saved), max(room, leastShare))
}

// intervals gives each feed its wanted pace if that fits. Otherwise intervals stretch in proportion to
// the square root of cost over weight, which gives the least weighted age for the time spent.
func (b *budget) intervals() (intervals [model.FeedCount]time.Duration) {
	load := func(stretch float64) (share float64) {
		for feed := range model.FeedCount {
			pace := paceOf(feed)
			light := min(b.cost[feed]/pace.lightShare, (pace.costlyTicks * b.tick).Seconds())
			seconds := max((pace.ticks * b.tick).Seconds(), light, stretch*math.Sqrt(b.cost[feed]/pace.weight))
			part := b.cost[feed] / seconds
			if feed == model.InfoFeed {
				seconds = min(seconds, max(pace.ticks*b.tick, heartbeat).Seconds())
				part = min(b.cost[feed]/seconds, heartbeatShare)
			}
			intervals[feed] = time.Duration(seconds * float64(time.Second))
			share += part
		}
		return share
	}
	const precision, steps = 0.01, 1 << 20
	load(precision * float64(sort.Search(steps, func(step int) bool { return load(precision*float64(step)) <= b.share() })))
	if quick := max(quickHeartbeat, b.tick, time.Duration(b.cost[model.InfoFeed]/quickShare*float64(time.Second))); intervals[model.QueuesFeed] > quick {
		intervals[model.InfoFeed] = min(intervals[model.InfoFeed], quick)
	}
	return intervals
}
