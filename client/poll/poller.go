// Package poll keeps a cluster's snapshot fresh, within a tenth of the scheduler's time.
package poll

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/model"
)

// EndedWindow is how long an application that has ended stays in the snapshot.
const EndedWindow = time.Hour

// longestSilence is well within the age at which any feed is stale.
const longestSilence = 5 * time.Second

// gatherTime lets the feeds of one round share a snapshot, as each costs its reader an index and a diagnosis.
const gatherTime = 100 * time.Millisecond

// Source is what a poller needs of a cluster; client.Source describes each method.
type Source interface {
	Connect(ctx context.Context) error
	Carrier(feed model.Feed) model.Feed
	Overtaken(feed model.Feed) bool
	Sweeps(feed model.Feed) bool
	Awaits(feed model.Feed) model.Feed
	Fetch(ctx context.Context, feed model.Feed, job backend.Job) error
	Inspect(ctx context.Context, appID string) error
	Snapshot() *model.Snapshot
}

// Poller fetches each feed in a loop of its own, so that a slow or failed one does not hold up the others.
// Only a first fetch may wait for another, where the source asks for that.
type Poller struct {
	source  Source
	tick    time.Duration
	wake    [model.FeedCount]chan struct{}
	replan  [model.FeedCount]chan struct{} // another feed has been fetched
	tried   [model.FeedCount]chan struct{} // closed once the first fetch has ended
	inspect chan string
	changed chan struct{}

	lock     sync.Mutex
	budget   budget
	promised [model.FeedCount]time.Duration // each feed's interval at its latest fetch
}

// New polls at most once a tick.
func New(source Source, tick time.Duration) *Poller {
	p := &Poller{source: source, tick: tick, budget: budget{tick: tick}, inspect: make(chan string, 1), changed: make(chan struct{}, 1)}
	for feed := range p.wake {
		p.wake[feed], p.replan[feed] = make(chan struct{}, 1), make(chan struct{}, 1)
		p.tried[feed] = make(chan struct{})
	}
	return p
}

// Run polls until the context ends. It calls publish from one goroutine whenever a fetch has finished,
// well or not; fetches that finish meanwhile share the next call, as does one that brought no news.
func (p *Poller) Run(ctx context.Context, publish func(*model.Snapshot)) {
	var loops sync.WaitGroup
	defer loops.Wait()
	loops.Go(func() {
		if !p.connect(ctx) {
			return
		}
		for feed := range model.FeedCount {
			loops.Go(func() { p.follow(ctx, feed) })
		}
		p.serveInspections(ctx)
	})
	for last := new(model.Snapshot); ; {
		select {
		case <-ctx.Done():
			return
		case <-p.changed:
			if allDelivered(last) {
				sleep(ctx, min(gatherTime, p.tick/4))
				drain(p.changed)
			}
			if snapshot := p.snapshot(); ctx.Err() == nil && (hasNews(snapshot, last) || snapshot.At.Sub(last.At) >= longestSilence) {
				publish(snapshot)
				last = snapshot
			}
		}
	}
}

// allDelivered is false at the start, when nothing may be held back.
func allDelivered(snapshot *model.Snapshot) bool {
	return !slices.ContainsFunc(snapshot.Feeds[:], func(s model.FeedStatus) bool { return !s.Loaded() && s.Fault == nil })
}

// hasNews is false when only the lesser feeds have been read again, and have changed no record.
func hasNews(now, before *model.Snapshot) bool {
	for feed := range model.FeedCount {
		is, was := now.Feeds[feed], before.Feeds[feed]
		lesser := feed == model.InfoFeed || feed == model.AsksFeed || feed == model.EndedFeed
		// The reader judges each feed's age by the last snapshot that it got.
		ageing := now.At.Sub(was.At) > before.Feeds.Lifetime(feed)/2
		if is.Fault != was.Fault || is.Loaded() != was.Loaded() || (!lesser || ageing) && !is.At.Equal(was.At) {
			return true
		}
	}
	return !slices.Equal(now.Apps, before.Apps) || !slices.Equal(now.Ended, before.Ended) || !reflect.DeepEqual(now.Info, before.Info)
}

// Refresh asks for every feed now, as far as the budget allows.
func (p *Poller) Refresh() {
	for _, wake := range p.wake {
		signal(wake)
	}
}

// Inspect asks for one application's requests, and for the rest of what explains its wait.
func (p *Poller) Inspect(appID string) {
	drain(p.inspect)
	select {
	case p.inspect <- appID:
	default:
	}
}

func (p *Poller) snapshot() *model.Snapshot {
	snapshot := p.source.Snapshot()
	intervals := p.promisedIntervals()
	for feed := range model.FeedCount {
		if snapshot.Info.Scheduler == "" || p.source.Carrier(feed) == feed {
			snapshot.Feeds[feed].Interval = intervals[feed]
		}
	}
	return snapshot
}

func (p *Poller) intervals() [model.FeedCount]time.Duration {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.budget.intervals()
}

// promisedIntervals tells of a quicker pace only once it has begun, or the latest data would look stale.
func (p *Poller) promisedIntervals() [model.FeedCount]time.Duration {
	p.lock.Lock()
	defer p.lock.Unlock()
	intervals := p.budget.intervals()
	for feed, promised := range p.promised {
		intervals[feed] = max(intervals[feed], promised)
	}
	return intervals
}

func (p *Poller) connect(ctx context.Context) bool {
	for failures := 1; ctx.Err() == nil; failures++ {
		began := time.Now()
		err := p.source.Connect(ctx)
		if err == nil {
			return true
		}
		signal(p.changed)
		p.backOff(ctx, model.InfoFeed, time.Since(began), failures, err)
	}
	return false
}

func (p *Poller) serveInspections(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case appID := <-p.inspect:
			for _, feed := range [...]model.Feed{model.QueuesFeed, model.UsersFeed, model.NodesFeed} {
				signal(p.wake[feed])
			}
			began := time.Now()
			// On a failure the record stays as old as it says it is, and the feeds report the fault.
			_ = p.source.Inspect(ctx, appID)
			signal(p.changed)
			sleep(ctx, shortestRest(time.Since(began)))
		}
	}
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
}

func signal(channel chan<- struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

func drain[T any](channel <-chan T) {
	select {
	case <-channel:
	default:
	}
}
