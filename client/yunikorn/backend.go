// Package yunikorn turns the REST answers of Apache YuniKorn 1.3 to 1.9 into model records. It tests
// for fields and routes, never for a version, which the scheduler need not state.
package yunikorn

import (
	"context"
	"sync"
	"time"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

// Backend reads one YuniKorn cluster.
type Backend struct {
	from transport.Getter

	mu         sync.Mutex // never held during a request
	latest     time.Time
	version    string
	started    time.Time
	partitions []*model.Partition
	containers int // by the latest list of partitions
	tree       *tree
	usage      *usage
	nodes      []*model.Node
	sizes      nodeSizes
	apps       []*model.App
	ended      []*model.App
	sweep      sweep

	usageAt, nodesAt time.Time
	// Of all asks, and of those that only the nodes can explain:
	newest, newestForNodes sighting

	joined joined
}

// New makes no request.
func New(from transport.Getter) *Backend { return &Backend{from: from} }

// Carrier is the feed itself, except that requests come with their applications.
func (*Backend) Carrier(feed model.Feed) model.Feed {
	if feed == model.AsksFeed {
		return model.AppsFeed
	}
	return feed
}

// Supplements follows from headroom, which takes in user limits and what the nodes withhold, and from
// the figures that only the applications can give or put right.
func (b *Backend) Supplements(feed model.Feed) []model.Feed {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case feed == model.AsksFeed:
		return []model.Feed{model.UsersFeed, model.NodesFeed}
	case feed == model.UsersFeed:
		return []model.Feed{model.AppsFeed}
	case feed == model.QueuesFeed && b.tree != nil && backend.LacksPending(b.tree.queues):
		return []model.Feed{model.AppsFeed}
	}
	return nil
}

// Overtaken has a step of the sweep follow each tree, which shows where to look, and the users and nodes
// follow a new ask that needs them, as nothing older may explain it.
func (b *Backend) Overtaken(feed model.Feed) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch feed {
	case model.AppsFeed:
		return b.sweep.suits(b.tree) && b.tree.at.After(b.sweep.guidedAt)
	case model.UsersFeed:
		return b.newest.at.After(b.usageAt)
	case model.NodesFeed:
		return b.newestForNodes.at.After(b.nodesAt)
	}
	return false
}

// Sweeps is true for the applications of a large cluster, once they have all been listed.
func (b *Backend) Sweeps(feed model.Feed) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return feed == model.AppsFeed && b.sweep.suits(b.tree)
}

// Awaits has a very large cluster's nodes wait for its applications. Both list every allocation, and the
// scheduler builds each answer whole in its memory.
func (b *Backend) Awaits(feed model.Feed) model.Feed {
	const veryLarge = 150_000
	b.mu.Lock()
	defer b.mu.Unlock()
	if feed == model.NodesFeed && b.containers >= veryLarge {
		return model.AppsFeed
	}
	return feed
}

// Fetch refreshes one feed.
func (b *Backend) Fetch(ctx context.Context, feed model.Feed, job backend.Job) error {
	switch feed {
	case model.InfoFeed:
		return b.fetchInfo(ctx)
	case model.QueuesFeed:
		return b.fetchQueues(ctx, job.Now)
	case model.UsersFeed:
		return b.fetchUsage(ctx, job.Now)
	case model.NodesFeed:
		return b.fetchNodes(ctx, job.Now)
	case model.EndedFeed:
		return b.fetchEnded(ctx, job.EndedSince)
	default:
		return b.fetchApps(ctx, job)
	}
}

// Clock is a state dump's own timestamp, or else the latest moment that the answers mention.
func (b *Backend) Clock() time.Time {
	if bundle, ok := b.from.(*Bundle); ok && !bundle.taken.IsZero() {
		return bundle.taken
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.latest
}

// store makes a change to what the feeds have delivered.
func (b *Backend) store(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	b.joined.current = false
}
