package yunikorn

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

func (b *Backend) fetchApps(ctx context.Context, job backend.Job) error {
	if !job.Whole && b.Sweeps(model.AppsFeed) {
		return b.sweepLeaves(ctx, job, (*sweep).due)
	}

	var apps []*model.App
	err := b.eachPartition(ctx, func(partition string) error {
		return b.getApps(ctx, inPartition(partition, activeRoute), queueKey{partition: partition}, &apps)
	})
	if transport.Absent(err) {
		// Before 1.5 only the leaves list their applications.
		return b.sweepLeaves(ctx, job, (*sweep).all)
	}
	if err != nil {
		return err
	}
	b.placeStrays(ctx, job, apps)
	slices.SortStableFunc(apps, model.CompareApps)
	b.store(func() {
		b.apps = reuse(b.apps, b.usage.charged(apps), keyOfApp, deepEqual)
		b.sweep.restart(b.apps, job.Now)
		b.noteAsks(apps, job.Now)
	})
	return nil
}

func (b *Backend) getApps(ctx context.Context, path string, under queueKey, apps *[]*model.App) error {
	return b.get(ctx, path, func(r *reader) bool {
		return r.apps(under, func(app *model.App) {
			// A finish time on a live application would stop its age.
			app.Finished = time.Time{}
			*apps = append(*apps, app)
		})
	})
}

// placeStrays looks in the leaves for the applications that name no queue. They are listed either way,
// so a failure only ends the search.
func (b *Backend) placeStrays(ctx context.Context, job backend.Job, apps []*model.App) {
	strays := map[recordKey]*model.App{}
	for _, app := range apps {
		if app.Queue == "" {
			strays[keyOfApp(app)] = app
		}
	}
	if len(strays) == 0 {
		return
	}
	tree, err := b.treeFor(ctx, job)
	if err != nil {
		return
	}
	for _, leaf := range tree.leaves() {
		listed, err := b.getLeaf(ctx, keyOfQueue(leaf))
		if err != nil && !transport.Absent(err) {
			return
		}
		for _, app := range listed {
			if stray, ok := strays[keyOfApp(app)]; ok {
				stray.Queue = leaf.Path
				delete(strays, keyOfApp(app))
			}
		}
		if len(strays) == 0 {
			return
		}
	}
}

func (b *Backend) getLeaf(ctx context.Context, leaf queueKey) (apps []*model.App, err error) {
	err = b.getApps(ctx, inQueue(leaf, "applications"), leaf, &apps)
	return apps, err
}

// replaceApps swaps the held applications that are outdated, or that come again, for the fresh ones.
func (b *Backend) replaceApps(fresh []*model.App, outdated func(*model.App) bool) {
	slices.SortStableFunc(fresh, model.CompareApps)
	again := make(map[recordKey]bool, len(fresh))
	for _, app := range fresh {
		again[keyOfApp(app)] = app.ID != ""
	}
	var replaced []*model.App
	kept := make([]*model.App, 0, len(b.apps))
	for _, app := range b.apps {
		if outdated(app) || again[keyOfApp(app)] {
			replaced = append(replaced, app)
		} else {
			kept = append(kept, app)
		}
	}
	fresh = reuse(replaced, b.usage.charged(fresh), keyOfApp, deepEqual)
	if merged := backend.MergeApps(kept, fresh); !slices.Equal(merged, b.apps) {
		b.apps = merged
	}
}

// Inspect refreshes one live application.
func (b *Backend) Inspect(ctx context.Context, appID string, now time.Time) error {
	var held queueKey
	b.mu.Lock()
	if at := slices.IndexFunc(b.apps, func(a *model.App) bool { return a.ID == appID }); at >= 0 {
		held = queueKey{b.apps[at].Partition, b.apps[at].Queue}
	}
	b.mu.Unlock()

	route := "application/" + url.PathEscape(appID)
	var app *model.App
	getApp := func(path string, under queueKey) error {
		return b.get(ctx, path, func(r *reader) (recognised bool) {
			app, recognised = r.app(under)
			return recognised
		})
	}
	var err error
	if held.path != "" {
		err = getApp(inQueue(held, route), held)
	}
	if held.path == "" || transport.Absent(err) {
		err = b.eachPartition(ctx, func(partition string) error {
			return getApp(inPartition(partition, route), queueKey{partition: partition})
		})
	}
	if errors.Is(err, transport.ErrNoRoute) && held.partition != "" {
		// A capture has only the list, which holds the same record.
		return nil
	}
	if err != nil {
		return err
	}
	app.ID, app.AsksAt = appID, now
	b.store(func() { b.replaceApps([]*model.App{app}, func(*model.App) bool { return false }) })
	return nil
}

// fetchEnded has to filter for itself: the scheduler lists all of the last three days.
func (b *Backend) fetchEnded(ctx context.Context, since time.Time) error {
	var ended []*model.App
	keep := func(app *model.App) {
		if app.Finished.IsZero() && len(app.History) > 0 {
			app.Finished = app.History[len(app.History)-1].At
		}
		if app.Finished.IsZero() || !app.Finished.Before(since) {
			ended = append(ended, app)
		}
	}
	err := b.eachPartition(ctx, func(partition string) error {
		return gather([]string{completedRoute, rejectedRoute}, func(route string) error {
			return b.get(ctx, inPartition(partition, route), func(r *reader) bool { return r.apps(queueKey{partition: partition}, keep) })
		})
	})
	if err != nil {
		return err
	}
	// An ID can be used again once its application has ended.
	slices.SortStableFunc(ended, func(a, b *model.App) int { return a.Finished.Compare(b.Finished) })
	slices.SortStableFunc(ended, model.CompareApps)
	type run struct {
		recordKey
		finished time.Time
	}
	b.store(func() {
		b.ended = reuse(b.ended, ended, func(a *model.App) run { return run{keyOfApp(a), a.Finished} }, deepEqual)
	})
	return nil
}
