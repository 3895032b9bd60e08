package yarn

import (
	"context"
	"slices"
	"time"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

// What a request costs the ResourceManager is counted in entries of a list.
const (
	requestCost = 10
	// passedOverPerEntry is how many applications a filter rejects in the time that one takes to write.
	passedOverPerEntry = 50
	// fewAsks are fetched one by one, whatever the cost.
	fewAsks = 10
)

// owner is a user with applications whose requests are outdated.
type owner struct {
	name     string
	outdated []string
	listed   int
}

// plan says whether the user's list is cheaper than single requests, and what the cheaper costs.
func (o *owner) plan(allListed int) (byList bool, cost int) {
	singly, list := len(o.outdated)*requestCost, requestCost+o.listed+allListed/passedOverPerEntry
	if len(o.outdated) > fewAsks && o.name != "" && list < singly {
		return true, list
	}
	return false, singly
}

// fetchAsks refreshes the requests of the applications that may have new ones, in the cheapest way: one
// by one, by the list of a user who floods the cluster, or by the whole list.
func (b *Backend) fetchAsks(ctx context.Context, job backend.Job) error {
	owners, listed := b.outdatedAsks(job)
	var floods []*owner
	var singles []string
	var total int
	for _, o := range owners {
		byList, cost := o.plan(listed)
		if total += cost; byList {
			floods = append(floods, o)
		} else {
			singles = append(singles, o.outdated...)
		}
	}
	switch {
	case total == 0:
		return nil
	case job.Whole || total > max(listed, fewAsks*requestCost):
		return b.fetchApps(ctx, job.Now, true)
	}
	for _, flood := range floods {
		unfiltered, err := b.refreshUser(ctx, flood.name, job.Now)
		if unfiltered || err != nil {
			return err
		}
	}
	return b.refresh(ctx, singles, job.Now)
}

func (b *Backend) outdatedAsks(job backend.Job) (owners []*owner, listed int) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.assemble()
	b.checked = [...]time.Time{b.listedAt, b.queues.at}
	quiet, byName := b.quietLeaves(), map[string]*owner{}
	for _, app := range b.apps {
		var outdated bool
		switch {
		case app.Hidden, app.ID == "", job.Whole && !app.AsksAt.Before(b.listedAt):
		case b.listHasPending(app):
			outdated = app.Waiting() && !askedFor(app.Asks).Equal(app.Pending)
		default:
			outdated = !quiet[app.Queue]
		}
		o := byName[app.User]
		if o == nil {
			o = &owner{name: app.User}
			byName[app.User], owners = o, append(owners, o)
		}
		// An application's records, one for each partition, are next to each other.
		if o.listed++; outdated && (len(o.outdated) == 0 || o.outdated[len(o.outdated)-1] != app.ID) {
			o.outdated = append(o.outdated, app.ID)
		}
	}
	return owners, len(b.apps)
}

// refreshUser leaves it to the whole list, which may have landed meanwhile, to say which applications
// there are. A gateway that drops the query sends everyone's.
func (b *Backend) refreshUser(ctx context.Context, user string, now time.Time) (unfiltered bool, err error) {
	list, err := fetchList(ctx, b.from, liveRequest(user, true), now, func(app *wireApp) bool {
		unfiltered = unfiltered || app.User != user
		return app.ID != ""
	})
	return unfiltered, b.keep(err, func() {
		held := make(map[string]bool, len(b.apps))
		for _, app := range b.apps {
			held[app.ID] = true
		}
		fresh := slices.DeleteFunc(list.apps, func(app *model.App) bool { return !held[app.ID] })
		ids := make([]string, len(fresh))
		for i, app := range fresh {
			ids[i] = app.ID
		}
		b.apps = replaceApps(b.apps, ids, fresh)
	})
}

// listHasPending is true where the list itself gives an application's pending amount: under Capacity, from 2.8.
func (b *Backend) listHasPending(app *model.App) bool {
	return b.queues.scheduler == model.Capacity && app.AMUsed.Known()
}

// quietLeaves are those in which nothing at all is pending.
func (b *Backend) quietLeaves() map[string]bool {
	quiet := map[string]bool{}
	if b.tree != nil && len(b.tree.partitions) == 1 {
		for _, queue := range b.tree.queues {
			quiet[queue.Path] = queue.Pending.Exact() && !queue.Pending.Any()
		}
	}
	return quiet
}

// Inspect refreshes one application with its requests.
func (b *Backend) Inspect(ctx context.Context, appID string, now time.Time) error {
	return b.refresh(ctx, []string{appID}, now)
}

func (b *Backend) refresh(ctx context.Context, ids []string, now time.Time) (err error) {
	var fresh []*model.App
	var answered []string
	for _, id := range ids {
		list, failure := fetchOne(ctx, b.from, id, now)
		if transport.Absent(failure) {
			continue
		}
		if err = failure; err != nil {
			break
		}
		fresh, answered = append(fresh, list.apps...), append(answered, id)
	}
	b.update(func() { b.apps = replaceApps(b.apps, answered, fresh) })
	return err
}
