package yunikorn

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/lenient"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

// Routes for the whole cluster, then those below a partition.
const (
	clustersRoute   = "clusters"
	partitionsRoute = "partitions"
	configRoute     = "config"

	queuesRoute    = "queues"
	nodesRoute     = "nodes"
	activeRoute    = "applications/active"
	completedRoute = "applications/completed"
	rejectedRoute  = "applications/rejected"
	usersRoute     = "usage/users"
	groupsRoute    = "usage/groups"
)

func inPartition(partition, route string) string {
	return "partition/" + url.PathEscape(partition) + "/" + route
}

// inQueue escapes a slash twice, as it must be from 1.6. Earlier releases unescape once, so nothing
// else may be.
func inQueue(queue queueKey, route string) string {
	path := strings.ReplaceAll(url.PathEscape(queue.path), "%2F", "%252F")
	return inPartition(queue.partition, "queue/"+path+"/"+route)
}

// get decodes one answer; read reports whether it was of the expected kind.
func (b *Backend) get(ctx context.Context, path string, read func(*reader) bool) error {
	var r reader
	err := backend.Get(ctx, b.from, transport.Request{Path: path}, func(d *lenient.Decoder) bool {
		r.Decoder = d
		return read(&r)
	})
	if err == nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.latest = model.Later(b.latest, r.latest)
	}
	return err
}

// gather fetches each of several answers. It passes over those that do not exist, as when a partition
// has just been removed or a capture lacks a file, unless that is all of them.
func gather[T any](parts []T, fetch func(T) error) error {
	var missing []error
	for _, part := range parts {
		if err := fetch(part); errors.Is(err, transport.ErrNotFound) {
			missing = append(missing, err)
		} else if err != nil {
			return err
		}
	}
	if len(missing) > 0 && len(missing) == len(parts) {
		return missing[0]
	}
	return nil
}

// eachPartition gathers an answer from every partition.
func (b *Backend) eachPartition(ctx context.Context, fetch func(partition string) error) error {
	names, err := b.partitionNames(ctx)
	if err != nil {
		return err
	}
	return gather(names, fetch)
}

// Probe fails unless the answers are YuniKorn's. It notes the size by which Awaits judges.
func (b *Backend) Probe(ctx context.Context) error {
	_, err := b.getPartitions(ctx)
	return err
}
