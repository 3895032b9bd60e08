package poll

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/model"
)

const tick = 2 * time.Second

// timedSource answers each feed after a set time, on the test's own clock.
type timedSource struct {
	cost [model.FeedCount]time.Duration
	// vary, if set, gives the time of a feed's nth fetch.
	vary    func(feed model.Feed, nth int, usual time.Duration) time.Duration
	follows []model.Feed // overtaken by each fetch of the queues
	sweeps  bool         // the applications, after their first fetch
	huge    bool         // the nodes await the applications

	lock      sync.Mutex
	down      [model.FeedCount]bool
	busy      [model.FeedCount]bool
	fetches   [model.FeedCount]int
	successes [model.FeedCount]int
	began     [model.FeedCount][]time.Time
	overtaken [model.FeedCount]bool
	spent     time.Duration
	overlaps  int
}

func (*timedSource) Connect(context.Context) error         { return nil }
func (*timedSource) Carrier(feed model.Feed) model.Feed    { return feed }
func (*timedSource) Inspect(context.Context, string) error { return nil }
func (*timedSource) Snapshot() *model.Snapshot             { return &model.Snapshot{} }

func (s *timedSource) Fetch(ctx context.Context, feed model.Feed, _ backend.Job) error {
	cost := s.cost[feed]
	s.change(func() {
		if s.vary != nil {
			cost = s.vary(feed, s.fetches[feed], cost)
		}
		s.began[feed], s.overtaken[feed] = append(s.began[feed], time.Now()), false
		if s.busy[feed] {
			s.overlaps++
		}
		s.busy[feed] = true
	})
	sleep(ctx, cost)
	s.lock.Lock()
	defer s.lock.Unlock()
	s.busy[feed] = false
	s.fetches[feed]++
	s.spent += cost
	for _, follower := range s.follows {
		s.overtaken[follower] = s.overtaken[follower] || feed == model.QueuesFeed
	}
	if s.down[feed] {
		return errors.New("down")
	}
	s.successes[feed]++
	return nil
}

func (s *timedSource) Overtaken(feed model.Feed) (overtaken bool) {
	s.change(func() { overtaken = s.overtaken[feed] })
	return overtaken
}

func (s *timedSource) Sweeps(feed model.Feed) (sweeps bool) {
	s.change(func() { sweeps = s.sweeps && feed == model.AppsFeed && s.successes[feed] > 0 })
	return sweeps
}

func (s *timedSource) Awaits(feed model.Feed) model.Feed {
	if s.huge && feed == model.NodesFeed {
		return model.AppsFeed
	}
	return feed
}

func (s *timedSource) change(do func()) {
	s.lock.Lock()
	defer s.lock.Unlock()
	do()
}

// pollDuring polls until the function returns.
func pollDuring(t *testing.T, source *timedSource, during func(*Poller)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		poller := New(source, tick)
		var running sync.WaitGroup
		running.Go(func() { poller.Run(ctx, func(*model.Snapshot) {}) })
		during(poller)
		stop()
		running.Wait()
	})
}

func costing(scale time.Duration) *timedSource {
	return &timedSource{cost: [model.FeedCount]time.Duration{
		model.InfoFeed: scale / 10, model.QueuesFeed: scale, model.UsersFeed: scale, model.NodesFeed: 5 * scale,
		model.AppsFeed: 8 * scale, model.AsksFeed: 2 * scale, model.EndedFeed: scale,
	}}
}

func TestAllRequestsTogetherTakeAtMostATenthOfTheTime(t *testing.T) {
	const span = 30 * time.Minute
	for _, scale := range []time.Duration{time.Millisecond, 20 * time.Millisecond, 100 * time.Millisecond, time.Second} {
		for _, keyHeld := range []bool{false, true} {
			source := costing(scale)
			pollDuring(t, source, func(poller *Poller) {
				for range span / time.Second {
					if time.Sleep(time.Second); keyHeld {
						poller.Refresh()
					}
				}
			})
			if share := float64(source.spent) / float64(span); share > 0.1 || source.overlaps > 0 {
				t.Errorf("scale %v, key held %v: took %.3f of the time, with %d overlaps", scale, keyHeld, share, source.overlaps)
			}
		}
	}
}

func TestACheapClusterIsPolledEveryTick(t *testing.T) {
	source := costing(time.Millisecond)
	pollDuring(t, source, func(*Poller) { time.Sleep(100*tick - time.Second) })
	if queues, apps := source.fetches[model.QueuesFeed], source.fetches[model.AppsFeed]; queues != 100 || apps != 100 {
		t.Errorf("in 100 ticks: %d polls of the queues and %d of the applications", queues, apps)
	}
}

func TestAHungFeedDelaysNoOtherAndRecoversUnaided(t *testing.T) {
	source := costing(time.Millisecond)
	source.cost[model.AppsFeed], source.down[model.AppsFeed] = 30*time.Second, true
	pollDuring(t, source, func(*Poller) {
		time.Sleep(time.Hour)
		source.change(func() {
			if got, want := source.fetches[model.QueuesFeed], int(time.Hour/tick); got < want {
				t.Errorf("%d polls of the queues, want %d", got, want)
			}
			source.down[model.AppsFeed] = false
		})
		time.Sleep(6 * time.Minute)
		source.change(func() {
			if source.successes[model.AppsFeed] == 0 {
				t.Error("the feed was not tried again")
			}
		})
	})
}

// usualYARN has the costs of a ResourceManager with 5,000 applications.
func usualYARN() *timedSource {
	return &timedSource{cost: [model.FeedCount]time.Duration{
		model.QueuesFeed: 150 * time.Millisecond, model.NodesFeed: 30 * time.Millisecond, model.AppsFeed: 350 * time.Millisecond,
	}}
}

func TestCostlyFeedsLeaveRoomInTheBudgetAndOneSlowAnswerAgesNone(t *testing.T) {
	pollDuring(t, usualYARN(), func(poller *Poller) {
		time.Sleep(5*time.Minute - time.Second)
		before := poller.intervals()
		if before[model.QueuesFeed] != 2*tick || before[model.AppsFeed] != 6*tick {
			t.Errorf("the intervals are %v", before)
		}
		poller.lock.Lock()
		poller.budget.spend(time.Now(), model.AppsFeed, 600*time.Millisecond)
		poller.lock.Unlock()
		if after := poller.intervals(); after != before {
			t.Errorf("the intervals went from %v to %v", before, after)
		}
	})
}

func TestASchedulerThatSlowsDownIsSparedFromItsSecondSlowAnswer(t *testing.T) {
	b, now := budget{tick: tick}, time.Now()
	b.spend(now, model.AppsFeed, 100*time.Millisecond)
	b.spend(now.Add(time.Hour), model.AppsFeed, 5*time.Second)
	b.spend(now.Add(time.Hour), model.AppsFeed, 5*time.Second)
	if interval := b.intervals()[model.AppsFeed]; interval < 50*time.Second {
		t.Errorf("an answer of 5 s is asked for every %v", interval)
	}
}

func TestOnlyALesserFeedThatChangedNothingIsNoNews(t *testing.T) {
	before := &model.Snapshot{Apps: []*model.App{{}}}
	for feed := range before.Feeds {
		before.Feeds[feed].At = time.Now()
	}
	later := time.Now().Add(tick)
	for name, c := range map[string]struct {
		change func(*model.Snapshot)
		news   bool
	}{
		"requests read again": {func(s *model.Snapshot) { s.Feeds[model.AsksFeed].At = later }, false},
		"requests failed":     {func(s *model.Snapshot) { s.Feeds[model.AsksFeed].Fault = &model.Fault{} }, true},
		"queues read again":   {func(s *model.Snapshot) { s.Feeds[model.QueuesFeed].At = later }, true},
		"an application":      {func(s *model.Snapshot) { s.Apps = []*model.App{{}} }, true},
		"an ending":           {func(s *model.Snapshot) { s.Ended = []*model.App{{}} }, true},
		"a restart":           {func(s *model.Snapshot) { s.Info.Started = later }, true},
	} {
		now := new(*before)
		if c.change(now); hasNews(now, before) != c.news {
			t.Errorf("%s: news should be %v", name, c.news)
		}
	}
}

func TestACostlyAnswerDoesNotSlowTheFarCheaperOnesAfterIt(t *testing.T) {
	b, now := budget{tick: tick}, time.Now()
	b.spend(now, model.AppsFeed, time.Second)
	b.spend(now.Add(time.Minute), model.AppsFeed, time.Second)
	b.spend(now.Add(2*time.Minute), model.AppsFeed, 20*time.Millisecond)
	if interval := b.intervals()[model.AppsFeed]; interval != tick {
		t.Errorf("answers of 20 ms come every %v", interval)
	}
}
