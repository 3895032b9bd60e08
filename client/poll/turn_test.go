package poll

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/queuetop/queuetop/model"
)

// ageAt95 is the age that the data exceeds for a twentieth of the time.
func (s *timedSource) ageAt95(feed model.Feed) time.Duration {
	var ages []time.Duration
	for i, began := range s.began[feed][1:] {
		for age := time.Duration(0); age < began.Sub(s.began[feed][i]); age += 10 * time.Millisecond {
			ages = append(ages, age+s.cost[feed])
		}
	}
	slices.Sort(ages)
	return ages[len(ages)*95/100]
}

func TestAColdStartAndUnevenAnswersKeepTheUsualClusterFresh(t *testing.T) {
	const span, ms = 5 * time.Minute, time.Millisecond
	for seed := range uint64(10) {
		var random [model.FeedCount]*rand.Rand
		for feed := range random {
			random[feed] = rand.New(rand.NewPCG(seed, uint64(feed)))
		}
		source := &timedSource{follows: []model.Feed{model.AsksFeed}, cost: [model.FeedCount]time.Duration{
			model.InfoFeed: 2 * ms, model.QueuesFeed: 260 * ms, model.NodesFeed: 45 * ms, model.AppsFeed: 450 * ms, model.AsksFeed: 2 * ms, model.EndedFeed: 5 * ms,
		}}
		source.vary = func(feed model.Feed, nth int, usual time.Duration) time.Duration {
			switch {
			case feed == model.AsksFeed && nth == 1:
				return source.cost[model.AppsFeed]
			case nth == 0:
				return usual * 3 / 2
			}
			return usual * time.Duration(80+random[feed].IntN(41)) / 100
		}
		pollDuring(t, source, func(*Poller) { time.Sleep(span) })
		queues, apps, share := source.ageAt95(model.QueuesFeed), source.ageAt95(model.AppsFeed), float64(source.spent)/float64(span)
		if queues > 5*time.Second || apps > 15*time.Second || share > 0.1 {
			t.Errorf("seed %d: ages of %v and %v, for %.3f of the time", seed, queues, apps, share)
		}
	}
}

func TestAnswersThatVaryTwofoldAreChargedInFull(t *testing.T) {
	b, now := budget{tick: tick}, time.Now()
	var charged, spent float64
	for answer := range 400 {
		took := []time.Duration{200, 200, 200, 400}[answer%4] * time.Millisecond
		now = now.Add(time.Minute)
		b.spend(now, model.QueuesFeed, took)
		charged, spent = charged+b.feeds[model.QueuesFeed].cost, spent+took.Seconds()
	}
	if charged < 0.99*spent {
		t.Errorf("%.1f s charged for %.1f s", charged, spent)
	}
}

func TestTheSecondAnswerOverrulesAColdFirst(t *testing.T) {
	b, now := budget{tick: tick}, time.Now()
	b.spend(now, model.QueuesFeed, 900*time.Millisecond)
	b.spend(now.Add(time.Minute), model.QueuesFeed, 250*time.Millisecond)
	if cost := b.feeds[model.QueuesFeed].cost; cost != 0.25 {
		t.Errorf("a fetch is taken to cost %v s", cost)
	}
}

func TestAColdSchedulerIsAskedAgainSoonAndThenAtTheUsualPace(t *testing.T) {
	source := usualYARN()
	source.vary = func(_ model.Feed, nth int, usual time.Duration) time.Duration {
		if nth == 0 {
			return 12 * usual
		}
		return usual
	}
	pollDuring(t, source, func(poller *Poller) {
		time.Sleep(90 * time.Second)
		if intervals := poller.intervals(); intervals[model.QueuesFeed] != 2*tick || intervals[model.AppsFeed] != 6*tick {
			t.Errorf("the intervals are %v", intervals)
		}
	})
	if trees := source.began[model.QueuesFeed]; trees[1].Sub(trees[0]) > 25*time.Second {
		t.Errorf("the second tree came after %v", trees[1].Sub(trees[0]))
	}
}

func TestCheapAnswersBetweenCostlyOnesDoNotHideTheirCost(t *testing.T) {
	const span = time.Hour
	for _, scale := range []time.Duration{20 * time.Millisecond, 100 * time.Millisecond, time.Second} {
		source := costing(scale)
		source.follows = []model.Feed{model.UsersFeed, model.NodesFeed, model.AppsFeed, model.AsksFeed}
		source.vary = func(feed model.Feed, nth int, usual time.Duration) time.Duration {
			if feed == model.AsksFeed {
				return []time.Duration{time.Millisecond, source.cost[model.AppsFeed]}[nth%2]
			}
			return usual
		}
		pollDuring(t, source, func(*Poller) { time.Sleep(span) })
		if share := float64(source.spent) / float64(span); share > 0.1 || source.overlaps > 0 {
			t.Errorf("scale %v: took %.3f of the time, with %d overlaps", scale, share, source.overlaps)
		}
	}
}

func TestAnOvertakenFeedGoesAtOnceButNoMoreOften(t *testing.T) {
	const span = 10 * time.Minute
	fetchesOfNodes := func(follows ...model.Feed) []time.Time {
		source := &timedSource{follows: follows}
		source.cost[model.QueuesFeed], source.cost[model.NodesFeed] = 500*time.Millisecond, 400*time.Millisecond
		pollDuring(t, source, func(*Poller) { time.Sleep(span) })
		return source.began[model.NodesFeed]
	}
	alone, following := fetchesOfNodes(), fetchesOfNodes(model.NodesFeed)
	if gap := following[1].Sub(following[0]); gap != 500*time.Millisecond || len(following) > len(alone)+1 {
		t.Errorf("the second fetch came after %v, and there were %d against %d", gap, len(following), len(alone))
	}
}

func TestNoFeedGoesEarlyWhereAnswersTakeSeconds(t *testing.T) {
	fetches := func(follows ...model.Feed) int {
		source := costing(time.Second)
		source.follows = follows
		pollDuring(t, source, func(*Poller) { time.Sleep(5 * time.Minute) })
		return source.fetches[model.NodesFeed] + source.fetches[model.AppsFeed]
	}
	if alone, following := fetches(), fetches(model.NodesFeed, model.AppsFeed); following > alone {
		t.Errorf("%d lists in five minutes, against %d", following, alone)
	}
}

func TestStepsFollowEachTreeFromTheFirstCostlyListOn(t *testing.T) {
	source := &timedSource{follows: []model.Feed{model.AppsFeed}}
	source.cost[model.QueuesFeed], source.cost[model.AppsFeed] = 5*time.Millisecond, 20*time.Millisecond
	source.vary = func(feed model.Feed, nth int, usual time.Duration) time.Duration {
		if feed == model.AppsFeed && nth == 0 {
			return 500 * time.Millisecond
		}
		return usual
	}
	pollDuring(t, source, func(*Poller) { time.Sleep(time.Minute + time.Second) })
	for _, tree := range source.began[model.QueuesFeed][1:] {
		if !slices.Contains(source.began[model.AppsFeed], tree.Add(source.cost[model.QueuesFeed])) {
			t.Errorf("no step followed the tree of %s", tree.Format(time.TimeOnly))
		}
	}
}

// hugeYuniKorn takes the given times for its first lists of applications, and little for later steps.
func hugeYuniKorn(nodes time.Duration, lists ...time.Duration) *timedSource {
	const ms = time.Millisecond
	source := &timedSource{sweeps: true, huge: true, follows: []model.Feed{model.AppsFeed}, cost: [model.FeedCount]time.Duration{
		model.QueuesFeed: 30 * ms, model.UsersFeed: 500 * ms, model.NodesFeed: nodes, model.AppsFeed: 150 * ms,
	}}
	source.vary = func(feed model.Feed, nth int, usual time.Duration) time.Duration {
		if feed == model.AppsFeed && nth < len(lists) {
			return lists[nth]
		}
		return usual
	}
	return source
}

func TestAFirstListOfManySecondsIsPaidForAndHoldsUpNoStepForMinutes(t *testing.T) {
	const span, s = 5 * time.Minute, time.Second
	for _, source := range []*timedSource{hugeYuniKorn(6*s, 8*s), hugeYuniKorn(s, 20*s)} {
		pollDuring(t, source, func(*Poller) { time.Sleep(span) })
		lists := source.began[model.AppsFeed]
		if third, share := lists[2].Sub(lists[1]), float64(source.spent)/float64(span); third > time.Minute || share > 0.1 {
			t.Errorf("the second step came after %v, and all took %.3f of the time", third, share)
		}
	}
}

func TestTheNodesAwaitTheFirstListHoweverItEnds(t *testing.T) {
	const list = 8 * time.Second
	for _, fails := range []bool{false, true} {
		source := hugeYuniKorn(time.Second, list)
		source.down[model.AppsFeed] = fails
		pollDuring(t, source, func(*Poller) { time.Sleep(time.Minute) })
		if waited := source.began[model.NodesFeed][0].Sub(source.began[model.QueuesFeed][0]); waited != list {
			t.Errorf("the list fails %v: the nodes waited %v", fails, waited)
		}
	}
}

func TestAStallInTheFirstStepIsNotTakenForItsCost(t *testing.T) {
	source := hugeYuniKorn(time.Second, 8*time.Second, 20*time.Second)
	pollDuring(t, source, func(*Poller) { time.Sleep(10 * time.Minute) })
	if lists := source.began[model.AppsFeed]; lists[3].Sub(lists[1]) > time.Minute {
		t.Errorf("two more steps took until %v later", lists[3].Sub(lists[1]))
	}
}

// stampedSource gives every snapshot news.
type stampedSource struct{ *timedSource }

func (s stampedSource) Snapshot() *model.Snapshot {
	snapshot := &model.Snapshot{At: time.Now()}
	s.change(func() {
		for feed, fetches := range s.fetches {
			if fetches > 0 {
				snapshot.Feeds[feed].At = s.began[feed][fetches-1]
			}
		}
	})
	return snapshot
}

func TestARoundSharesOneSnapshotButFirstDataIsNotHeldBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), 3*tick-time.Second)
		defer stop()
		var published []time.Duration
		var running sync.WaitGroup
		source, began := new(timedSource), time.Now()
		for feed := range source.cost {
			source.cost[feed] = time.Duration(feed+1) * time.Millisecond / 10
		}
		running.Go(func() {
			New(stampedSource{source}, tick).Run(ctx, func(*model.Snapshot) { published = append(published, time.Since(began)) })
		})
		running.Wait()
		if len(published) != int(model.FeedCount)+2 || published[model.FeedCount-1] > time.Millisecond {
			t.Errorf("published at %v", published)
		}
	})
}
