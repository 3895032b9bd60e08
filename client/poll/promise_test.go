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
	for name, makeSource := range map[string]func() *timedSource{
		"YARN, 3 times":        func() *timedSource { return largeYARN(3, 2) },
		"YARN, cold":           func() *timedSource { return largeYARN(3, 5) },
		"YARN, with requests":  func() *timedSource { return withListsOfRequests(largeYARN(3, 2)) },
		"YARN, 10 times":       func() *timedSource { return largeYARN(10, 2) },
		"YARN, 20 times, warm": func() *timedSource { return largeYARN(20, 1) },
		"YuniKorn, 5 times":    func() *timedSource { return hugeYuniKorn(2*s, 4*s) },
		"YuniKorn, 10 times":   func() *timedSource { return hugeYuniKorn(5*s, 10*s) },
	} {
		for keyHeld, limit := range map[bool]float64{false: 0.1, true: 0.11} {
			source := makeSource()
			var most, last float64
			pollDuring(t, source, func(poller *Poller) {
				for age := s; age < 4*promiseSpan; age += s {
					if time.Sleep(s); keyHeld {
						poller.Refresh()
					}
					if source.change(func() { last = float64(source.spent) / float64(age) }); age >= promiseSpan {
						most = max(most, last)
					}
				}
			})
			if most > limit || last < 0.06 {
				t.Errorf("%s, key held %v: took up to %.3f of the time, and %.3f in the end", name, keyHeld, most, last)
			}
		}
	}
}

func TestStallsThatKeepComingAreCharged(t *testing.T) {
	for _, every := range []int{2, 5, 9} {
		source := costing(time.Millisecond)
		source.vary = func(feed model.Feed, nth int, usual time.Duration) time.Duration {
			if feed == model.AppsFeed && nth%every == 1 {
				return 3 * time.Second
			}
			return usual
		}
		pollDuring(t, source, func(*Poller) { time.Sleep(time.Hour) })
		if share := float64(source.spent) / float64(time.Hour); share > 0.1 || share < 0.05 {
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
