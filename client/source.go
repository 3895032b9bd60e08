// Package client opens a cluster, finds out which scheduler it runs, and turns its feeds into snapshots.
package client

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

// Source is one cluster, live or captured. Its feeds may be fetched at the same time.
type Source struct {
	name    string
	servers []string // of an HA group
	from    transport.Getter
	detect  detector
	// frozen is set for a capture, whose time stands still at takenAt or, failing that, at the latest
	// time that its answers mention.
	frozen  bool
	takenAt time.Time
	// recorded is the only snapshot of a replay, which has nothing to fetch from.
	recorded *model.Snapshot

	lock    sync.Mutex
	backend backend.Backend
	feeds   model.Feeds
	shown   map[string]model.Resource
	waits   model.WaitClock
}

// Live is false for saved answers, which are read once.
func (s *Source) Live() bool { return !s.frozen }

// Now is the cluster's present.
func (s *Source) Now() time.Time {
	if !s.frozen {
		return time.Now()
	}
	if b := s.connected(); s.takenAt.IsZero() && b != nil && !b.Clock().IsZero() {
		return b.Clock()
	}
	return cmp.Or(s.takenAt, time.Unix(0, 0))
}

func (s *Source) connected() backend.Backend {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.backend
}

// Connect finds out which scheduler answers, and must succeed before any fetch. Its failure is every feed's.
func (s *Source) Connect(ctx context.Context) error {
	if s.connected() != nil {
		return nil
	}
	found, err := s.detect(ctx, s.from)
	s.lock.Lock()
	defer s.lock.Unlock()
	s.backend = found
	for feed := range s.feeds {
		s.feeds[feed].Fault = model.AsFault(err)
	}
	return err
}

// Carrier names the feed whose requests deliver this one's data.
func (s *Source) Carrier(feed model.Feed) model.Feed { return s.connected().Carrier(feed) }

// Overtaken is true when another feed has brought news that this one must be read again to explain.
func (s *Source) Overtaken(feed model.Feed) bool { return s.connected().Overtaken(feed) }

// Sweeps is true when a poll of the feed now takes a step, which costs a small part of the whole list.
func (s *Source) Sweeps(feed model.Feed) bool { return s.connected().Sweeps(feed) }

// Awaits names the feed whose first poll should end before this one's begins: mostly the feed itself, for none.
func (s *Source) Awaits(feed model.Feed) model.Feed { return s.connected().Awaits(feed) }

// Fetch refreshes a feed that is its own carrier, and notes the outcome.
func (s *Source) Fetch(ctx context.Context, feed model.Feed, job backend.Job) error {
	ctx, meter := transport.WithMeter(ctx)
	job.Now = s.Now()
	began := time.Now()
	// Ledgers change records, so they wait for a round that makes a snapshot anyway.
	withLedgers := feed == model.AsksFeed && !job.Whole && s.Overtaken(feed)
	err := s.connected().Fetch(ctx, feed, job)
	if err == nil && withLedgers {
		s.dateSomeWaits(ctx)
	}

	s.lock.Lock()
	defer s.lock.Unlock()
	status := &s.feeds[feed]
	status.Fault = model.AsFault(err)
	if !s.frozen {
		status.Took, status.Bytes = time.Since(began), meter.Bytes()
	}
	// Requests belong to listed applications, so without the list there is nothing to be up to date.
	if err == nil && (feed != model.AsksFeed || s.feeds[model.AppsFeed].Loaded()) {
		status.At = job.Now
	}
	return err
}

// Inspect refreshes one application, with its requests.
func (s *Source) Inspect(ctx context.Context, appID string) error {
	return s.connected().Inspect(ctx, appID, s.Now())
}

// Snapshot joins what has been fetched so far.
func (s *Source) Snapshot() *model.Snapshot {
	if s.recorded != nil {
		return s.recorded
	}
	snapshot := &model.Snapshot{At: s.Now()}
	s.lock.Lock()
	defer s.lock.Unlock()
	snapshot.Feeds = s.feeds
	if s.backend != nil {
		s.backend.Fill(snapshot)
		for feed := range model.FeedCount {
			status := &snapshot.Feeds[feed]
			if carrier := s.backend.Carrier(feed); carrier != feed {
				carried := snapshot.Feeds[carrier]
				*status = model.FeedStatus{At: carried.At, Partial: carried.Partial, Fault: carried.Fault}
			}
			if s.frozen && status.Loaded() {
				status.At = snapshot.At
			}
		}
		s.fixShownResources(snapshot)
		s.waits.Stamp(snapshot)
	}
	snapshot.Info.Name, snapshot.Info.Address, snapshot.Info.Servers = s.name, s.from.Address(), s.servers
	return snapshot
}

// fixShownResources picks each partition's type once, so that the view does not flip between two that
// are about as busy. It waits for the info feed, which can change the types that count.
func (s *Source) fixShownResources(snapshot *model.Snapshot) {
	info := snapshot.Feeds[model.InfoFeed]
	partitions := make([]*model.Partition, len(snapshot.Partitions))
	for i, partition := range snapshot.Partitions {
		shown, fixed := s.shown[partition.Name]
		if !fixed {
			var seen bool
			if shown, seen = snapshot.BusiestResource(partition); seen && (info.Loaded() || info.Fault != nil) {
				s.shown[partition.Name] = shown
			}
		}
		partitions[i] = new(*partition)
		partitions[i].Resource = shown
	}
	snapshot.Partitions = partitions
}
