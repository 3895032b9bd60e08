package poll

import (
	"testing"
	"time"

	"github.com/queuetop/queuetop/model"
)

// largeYARN is some times the usual size, and its first answers some times slower again.
func largeYARN(times, atFirst time.Duration) *timedSource {
	source := usualYARN()
	source.vary = func(_ model.Feed, nth int, usual time.Duration) time.Duration {
		if nth == 0 {
			return atFirst * times * usual
		}
		return times * usual
	}
	return source
}

func withListsOfRequests(source *timedSource) *timedSource {
	vary := source.vary
	source.follows = []model.Feed{model.AsksFeed}
	source.vary = func(feed model.Feed, nth int, usual time.Duration) time.Duration {
		if feed == model.AsksFeed && nth%2 == 1 {
			usual = source.cost[model.AppsFeed]
		}
		return vary(feed, nth, usual)
	}
	return source
}

func TestTheTenthHoldsWithTheStartAtEveryMomentFromTheFifthMinuteOn(t *testing.T) {
	const s = time.Second
	for name, source := range map[string]*timedSource{
		"YARN, 3 times":        largeYARN(3, 2),
		"YARN, cold":           largeYARN(3, 5),
		"YARN, with requests":  withListsOfRequests(largeYARN(3, 2)),
		"YARN, 10 times":       largeYARN(10, 2),
		"YARN, 20 times, warm": largeYARN(20, 1),
		"YuniKorn, 5 times":    hugeYuniKorn(2*s, 4*s),
		"YuniKorn, 10 times":   hugeYuniKorn(5*s, 10*s),
	} {
		var most, last float64
		pollDuring(t, source, func(*Poller) {
			time.Sleep(promiseSpan)
			for age := promiseSpan; age < 3*promiseSpan; age += s {
				source.change(func() { last = float64(source.spent) / float64(age) })
				most = max(most, last)
				time.Sleep(s)
			}
		})
		if most > 0.1 || last < 0.06 {
			t.Errorf("%s: took up to %.3f of the time, and %.3f in the end", name, most, last)
		}
	}
}

func TestStallsThatKeepComingAreCharged(t *testing.T) {
	const span = 20 * time.Minute
	for _, every := range []int{2, 5, 9} {
		source := costing(time.Millisecond)
		source.vary = func(feed model.Feed, nth int, usual time.Duration) time.Duration {
			if feed == model.AppsFeed && nth%every == 1 {
				return 3 * time.Second
			}
			return usual
		}
		pollDuring(t, source, func(*Poller) { time.Sleep(span) })
		if share := float64(source.spent) / float64(span); share > 0.1 || share < 0.05 {
			t.Errorf("a stall in %d answers: took %.3f of the time", every, share)
		}
	}
}

func TestAListThatOutlastsTheTimeoutIsTriedSeldomUnlessAskedFor(t *testing.T) {
	source := costing(time.Millisecond)
	source.cost[model.AppsFeed], source.down[model.AppsFeed] = 30*time.Second, true
	pollDuring(t, source, func(poller *Poller) {
		time.Sleep(time.Hour - time.Minute)
		source.change(func() { source.down[model.AppsFeed] = false })
		poller.Refresh()
		time.Sleep(31 * time.Second)
	})
	if tries := source.began[model.AppsFeed]; tries[8].Sub(tries[7]) != 5*time.Minute || source.successes[model.AppsFeed] == 0 {
		t.Errorf("tries came %v apart, and %d succeeded", tries[8].Sub(tries[7]), source.successes[model.AppsFeed])
	}
}

func TestTheRestsDoNotGrowForAnOutage(t *testing.T) {
	for _, failureTakes := range []time.Duration{time.Millisecond, 30 * time.Second} {
		for outage := 5 * time.Minute; outage < 6*time.Minute; outage += 7 * time.Second {
			source, back, coldTree := costing(time.Millisecond), false, true
			source.vary = func(feed model.Feed, _ int, usual time.Duration) time.Duration {
				switch {
				case !back:
					source.down[feed] = true
					if feed == model.InfoFeed {
						return failureTakes / 3 // to fall out of step, as in a real outage
					}
					return failureTakes
				case feed == model.QueuesFeed && coldTree && failureTakes < time.Second:
					coldTree = false
					return 30 * time.Second
				}
				source.down[feed] = false
				return usual
			}
			pollDuring(t, source, func(*Poller) {
				time.Sleep(outage)
				source.change(func() { back = true })
				time.Sleep(90 * time.Second)
			})
			if source.successes[model.QueuesFeed] == 0 || source.successes[model.AppsFeed] == 0 {
				t.Errorf("after %v of failures of %v, the successes are %v", outage, failureTakes, source.successes)
			}
		}
	}
}

func TestTwoPausesSlowTheTreeOnlyUntilTheyArePaidFor(t *testing.T) {
	source := usualYARN()
	source.vary = func(feed model.Feed, nth int, usual time.Duration) time.Duration {
		if feed == model.QueuesFeed && (nth == 10 || nth == 40) {
			return 5 * time.Second
		}
		return usual
	}
	pollDuring(t, source, func(*Poller) { time.Sleep(10 * time.Minute) })
	if trees := source.began[model.QueuesFeed]; trees[45].Sub(trees[40]) > 2*time.Minute {
		t.Errorf("the next five trees took %v", trees[45].Sub(trees[40]))
	}
}
