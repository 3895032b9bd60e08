package poll

import (
	"cmp"
	"testing"
	"time"

	"github.com/queuetop/queuetop/model"
)

// afterAnswers is the intervals once every feed has taken these times, a minute apart.
func afterAnswers(times ...time.Duration) [model.FeedCount]time.Duration {
	b, now := budget{tick: tick}, time.Unix(1, 0)
	for _, took := range times {
		now = now.Add(time.Minute)
		for feed := range model.FeedCount {
			if feed != model.AsksFeed {
				b.spend(now, feed, took)
			}
		}
	}
	return b.intervals()
}

func TestOneStallStretchesNoInterval(t *testing.T) {
	if got, want := afterAnswers(time.Millisecond, 14*time.Second), afterAnswers(time.Millisecond); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASlowSchedulerIsSparedAndStillWatchedForDeath(t *testing.T) {
	const slow = 14 * time.Second
	for _, times := range [][]time.Duration{{slow}, {time.Millisecond, slow, slow}} {
		if got := afterAnswers(times...); got[model.QueuesFeed] < 10*slow || got[model.InfoFeed] > heartbeat {
			t.Errorf("after %v: queues every %v, info every %v", times, got[model.QueuesFeed], got[model.InfoFeed])
		}
	}
}

func TestAfterAFirstStallTheHeartbeatIsQuickUnlessItIsSlowAgain(t *testing.T) {
	const slow = 14 * time.Second
	if got := afterAnswers(slow)[model.InfoFeed]; got != quickHeartbeat {
		t.Errorf("after one slow answer: every %v", got)
	}
	if got := afterAnswers(slow, slow)[model.InfoFeed]; got != heartbeat {
		t.Errorf("after two: every %v", got)
	}
}

func TestAHeartbeatIsNewsOnceThePublishedOneIsGrowingOld(t *testing.T) {
	beat := func(second int64) *model.Snapshot {
		s := &model.Snapshot{At: time.Unix(second, 0)}
		s.Feeds[model.InfoFeed] = model.FeedStatus{At: s.At, Interval: quickHeartbeat}
		return s
	}
	if soon, late := hasNews(beat(105), beat(100)), hasNews(beat(108), beat(100)); soon || !late {
		t.Errorf("news after 5 s: %v, after 8 s: %v", soon, late)
	}
}

func TestAHeartbeatThatQuickensNeverLooksStale(t *testing.T) {
	for _, queuesTake := range []time.Duration{time.Second, 17 * time.Second} {
		source := &timedSource{cost: [model.FeedCount]time.Duration{model.InfoFeed: time.Millisecond, model.QueuesFeed: queuesTake}}
		pollDuring(t, source, func(poller *Poller) {
			beats, last := 0, time.Now()
			for range 300 {
				time.Sleep(100 * time.Millisecond)
				source.change(func() {
					if now := source.successes[model.InfoFeed]; now > beats {
						beats, last = now, time.Now()
					}
				})
				if feeds := poller.snapshot().Feeds; time.Since(last) > feeds.Lifetime(model.InfoFeed) {
					t.Errorf("queues take %v: a beat of %v ago is stale", queuesTake, time.Since(last))
					return
				}
			}
			if got := poller.snapshot().Feeds[model.InfoFeed].Interval; got != quickHeartbeat {
				t.Errorf("queues take %v: a beat every %v", queuesTake, got)
			}
		})
	}
}

// overloaded makes every answer slow at some times since the first.
func overloaded(during func(since time.Duration) bool) *timedSource {
	source := usualYARN()
	var first time.Time
	source.vary = func(_ model.Feed, _ int, usual time.Duration) time.Duration {
		if first = cmp.Or(first, time.Now()); during(time.Since(first)) {
			return usual + 14*time.Second
		}
		return usual
	}
	return source
}

func TestAnOverloadsEndIsSeenWithinAMinute(t *testing.T) {
	const s = time.Second
	for _, period := range [][2]time.Duration{{0, 10 * s}, {0, 90 * s}, {100 * s, 140 * s}, {100 * s, 700 * s}} {
		source := overloaded(func(since time.Duration) bool { return since >= period[0] && since < period[1] })
		pollDuring(t, source, func(poller *Poller) {
			time.Sleep(period[1] + time.Minute)
			source.change(func() {
				for _, feed := range []model.Feed{model.QueuesFeed, model.AppsFeed} {
					if age := time.Since(source.began[feed][source.fetches[feed]-1]); age > time.Minute {
						t.Errorf("a minute after %v, feed %v is %v old", period, feed, age)
					}
				}
			})
			time.Sleep(time.Minute)
			if interval := poller.intervals()[model.QueuesFeed]; interval != 2*tick {
				t.Errorf("two minutes after %v, the queues come every %v", period, interval)
			}
		})
	}
}

func TestASchedulerThatIsWellAndUnwellByTurnsIsNotRushedEachTime(t *testing.T) {
	source := overloaded(func(since time.Duration) bool { return since%time.Minute < 40*time.Second })
	pollDuring(t, source, func(*Poller) { time.Sleep(time.Hour) })
	slowTrees := 0
	for _, began := range source.began[model.QueuesFeed] {
		if began.Sub(source.began[model.InfoFeed][0])%time.Minute < 40*time.Second {
			slowTrees++
		}
	}
	if slowTrees > 30 {
		t.Errorf("%d trees were asked for in 60 overloads", slowTrees)
	}
}

func TestASlowSecondAnswerIsNotTakenForTheCost(t *testing.T) {
	b, now := budget{tick: tick}, time.Now()
	b.spend(now, model.QueuesFeed, time.Second)
	b.spend(now.Add(time.Minute), model.QueuesFeed, 3500*time.Millisecond)
	if interval := b.intervals()[model.QueuesFeed]; interval > 15*time.Second {
		t.Errorf("the third comes after %v", interval)
	}
}
