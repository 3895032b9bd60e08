package yunikorn

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

func (b *Backend) fetchInfo(ctx context.Context) error {
	var version string
	var started time.Time
	err := b.get(ctx, clustersRoute, func(r *reader) bool {
		return r.records(func() (recognised bool) {
			for key := range r.Fields() {
				switch string(key) {
				case "startTime":
					started = model.Earlier(started, r.moment())
				case "rmBuildInformation":
					for range r.Objects() {
						r.Member("buildVersion", func() { version = cmp.Or(version, r.text()) })
					}
				case "partition", "clusterName":
					recognised = true
				}
			}
			return recognised
		})
	})
	if err == nil {
		b.store(func() { b.version, b.started = version, started })
	}
	return err
}

func (b *Backend) getPartitions(ctx context.Context) (partitions []*model.Partition, err error) {
	err = b.get(ctx, partitionsRoute, func(r *reader) (recognised bool) {
		var containers int
		partitions, containers, recognised = r.partitions()
		b.mu.Lock()
		defer b.mu.Unlock()
		b.containers = containers
		return recognised
	})
	return partitions, err
}

func (r *reader) partitions() (partitions []*model.Partition, containers int, recognised bool) {
	recognised = r.records(func() (recognised bool) {
		partition := &model.Partition{Total: model.Of()}
		for key := range r.Fields() {
			switch string(key) {
			case "name":
				partition.Name = r.partitionName()
			case "state":
				partition.State = r.word()
			case "capacity":
				if recognised = true; r.Kind() != '{' && r.Kind() != 'n' {
					partition.Total = model.Resources{}
				}
				r.Member("capacity", func() { partition.Total = r.capacity() })
			case "nodeSortingPolicy":
				recognised = true
				r.Member("type", func() { partition.Packs = r.word() == "binpacking" })
			case "totalContainers":
				containers += r.Count().Value
			case "clusterId":
				recognised = true
			}
		}
		partition.Name = cmp.Or(partition.Name, model.DefaultPartition)
		partitions = append(partitions, partition)
		return recognised
	})
	slices.SortStableFunc(partitions, func(a, b *model.Partition) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(partitions, func(a, b *model.Partition) bool { return a.Name == b.Name }), containers, recognised
}

// listPartitions takes a capture without the list to hold the usual partition.
func (b *Backend) listPartitions(ctx context.Context) ([]*model.Partition, error) {
	partitions, err := b.getPartitions(ctx)
	switch {
	case errors.Is(err, transport.ErrNoRoute):
		return []*model.Partition{{Name: model.DefaultPartition}}, nil
	case err == nil && len(partitions) == 0:
		return nil, &model.Fault{
			Cause:  "YuniKorn at " + b.from.Address() + " has no partitions",
			Remedy: "wait for it to finish starting, or look in its log for why the Kubernetes shim has not registered",
		}
	}
	return partitions, err
}

// partitionNames asks for itself until the queues' feed has the list, so that no feed waits for another.
func (b *Backend) partitionNames(ctx context.Context) (names []string, err error) {
	b.mu.Lock()
	partitions := b.partitions
	b.mu.Unlock()
	if partitions == nil {
		partitions, err = b.listPartitions(ctx)
	}
	return namesOf(partitions), err
}

func namesOf(partitions []*model.Partition) []string {
	names := make([]string, len(partitions))
	for i, partition := range partitions {
		names[i] = partition.Name
	}
	return names
}
