// Package yarn reads a Hadoop YARN ResourceManager under the Capacity, Fair or FIFO Scheduler.
package yarn

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/lenient"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

// settingsLifetime is how long settings are trusted while the ResourceManager has not restarted.
const settingsLifetime = 5 * time.Minute

// headStart is how long a monitor's first request for the queues lets that for the nodes run. They take a
// tenth of the time, and a ResourceManager with few cores would otherwise finish them almost together.
const headStart = 50 * time.Millisecond

// Backend implements backend.Backend.
type Backend struct {
	from transport.Getter
	// started ends with the first answer on the nodes, or with their head start.
	started context.Context
	start   context.CancelFunc
	// users are most of the queues' answer, and few change between polls. Only that feed's poll uses it.
	users lenient.Memo[wireUser]

	lock       sync.Mutex
	identity   identity
	settings   settings
	settingsAt time.Time
	queues     queuesAnswer
	nodes      []*model.Node
	apps       []*model.App
	listedAt   time.Time
	checked    [2]time.Time // of the list and the queues in which outdated requests were last sought
	ended      []*model.App
	clock      time.Time

	tree      *tree // nil when it must be built anew
	assembled bool
}

// New makes no request.
func New(from transport.Getter) *Backend {
	b := &Backend{from: from}
	b.started, b.start = context.WithTimeout(context.Background(), headStart)
	return b
}

// Carrier says that users come with Capacity's queues. The other schedulers name them only in applications.
func (b *Backend) Carrier(feed model.Feed) model.Feed {
	if feed != model.UsersFeed {
		return feed
	}
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.queues.scheduler == model.Fair || b.queues.scheduler == model.FIFO {
		return model.AppsFeed
	}
	return model.QueuesFeed
}

// Supplements asks for the nodes where the queues give no total, and for applications and their
// requests where they give no exact pending amount.
func (b *Backend) Supplements(feed model.Feed) (feeds []model.Feed) {
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.assemble(); b.tree == nil {
		return nil
	}
	if feed == model.AppsFeed && (b.queues.scheduler != model.Capacity || backend.LacksPending(b.tree.queues)) {
		feeds = append(feeds, model.AsksFeed)
	}
	if feed == model.QueuesFeed && backend.LacksPending(b.tree.queues) {
		feeds = append(feeds, model.AppsFeed, model.AsksFeed)
	}
	if feed == model.QueuesFeed && slices.ContainsFunc(b.tree.partitions, func(p *model.Partition) bool { return !p.Total.Known() }) {
		feeds = append(feeds, model.NodesFeed)
	}
	return feeds
}

// Overtaken has the requests follow the list and the queues, which show whose are outdated.
func (b *Backend) Overtaken(feed model.Feed) bool {
	b.lock.Lock()
	defer b.lock.Unlock()
	return feed == model.AsksFeed && b.checked != [...]time.Time{b.listedAt, b.queues.at}
}

// Sweeps is false, as no list is taken in steps.
func (*Backend) Sweeps(model.Feed) bool { return false }

// Awaits has no feed wait, as nothing tells the cluster's size before the first poll.
func (*Backend) Awaits(feed model.Feed) model.Feed { return feed }

// Fetch refreshes one feed.
func (b *Backend) Fetch(ctx context.Context, feed model.Feed, job backend.Job) error {
	switch feed {
	case model.InfoFeed:
		return b.fetchInfo(ctx, job.Now)
	case model.NodesFeed:
		nodes, err := fetchNodes(ctx, b.from)
		b.start()
		return b.keep(err, func() {
			if b.nodes = nodes; b.tree != nil && b.tree.needsNodes {
				b.tree = nil
			}
		})
	case model.AppsFeed:
		return b.fetchApps(ctx, job.Now, job.WithAsks)
	case model.AsksFeed:
		return b.fetchAsks(ctx, job)
	case model.EndedFeed:
		list, err := fetchEnded(ctx, b.from, job.EndedSince)
		return b.keep(err, func() { b.ended, b.clock = list.apps, model.Later(b.clock, list.clock) })
	}
	return b.fetchQueues(ctx, job)
}

func (b *Backend) update(change func()) {
	b.lock.Lock()
	defer b.lock.Unlock()
	change()
	b.assembled = false
}

// keep applies a fetch's result unless it failed.
func (b *Backend) keep(err error, change func()) error {
	if err == nil {
		b.update(change)
	}
	return err
}

func (b *Backend) fetchInfo(ctx context.Context, now time.Time) error {
	id, err := fetchIdentity(ctx, b.from)
	// A capture may have the settings without /info.
	if err != nil && !errors.Is(err, transport.ErrNoRoute) {
		return err
	}
	var current bool
	b.update(func() {
		current = id == b.identity && !b.settingsAt.IsZero() && now.Sub(b.settingsAt) < settingsLifetime
		if err == nil {
			b.identity = id
		}
	})
	if current {
		return err
	}
	settings, failure := fetchSettings(ctx, b.from)
	if failure := b.keep(failure, func() { b.settings, b.settingsAt, b.tree = settings, now, nil }); failure != nil {
		return failure
	}
	return err
}

func (b *Backend) fetchQueues(ctx context.Context, job backend.Job) error {
	answer, users := queuesAnswer{at: job.Now}, &b.users
	if job.Whole {
		users = nil
	} else {
		<-b.started.Done()
	}
	defer users.Prune()
	err := backend.Get(ctx, slimmed{b.from}, transport.Request{Path: "cluster/scheduler"}, func(d *lenient.Decoder) bool {
		answer.root, answer.scheduler = readScheduler(d, users)
		return answer.root != nil
	})
	if err != nil {
		return err
	}
	answer.root.path = model.RootQueue
	answer.root.assignPaths()
	answer.root.countApps()
	if !answer.total(model.DefaultPartition).Known() {
		// The nodes also give the total, so a failure here need not cost the queues.
		if metrics, err := fetchMetrics(ctx, b.from); err == nil {
			answer.metrics = metrics
		}
	}
	return b.keep(ctx.Err(), func() {
		if answer.dominant = answer.provenDominant(); !answer.dominant.Known {
			answer.dominant = b.queues.dominant
		}
		b.queues, b.tree = answer, nil
	})
}

func (b *Backend) fetchApps(ctx context.Context, now time.Time, withAsks bool) error {
	var asksAt time.Time
	if withAsks {
		asksAt = now
	}
	list, err := fetchLive(ctx, b.from, asksAt)
	return b.keep(err, func() {
		// The feed of requests also lists applications, and the two can overtake each other.
		if !withAsks && now.Before(b.listedAt) {
			return
		}
		if !withAsks {
			carryAsks(list.apps, b.apps, now)
		}
		b.apps, b.listedAt, b.clock = list.apps, now, model.Later(b.clock, list.clock)
	})
}

// Clock is the ResourceManager's time, as its applications give it away.
func (b *Backend) Clock() time.Time {
	b.lock.Lock()
	defer b.lock.Unlock()
	return b.clock
}
