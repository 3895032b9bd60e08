package yarn

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/lenient"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

// appList is one answer of /apps or /apps/{id}, in the model's order.
type appList struct {
	apps  []*model.App
	clock time.Time
}

func (l *appList) add(app *wireApp, asksAt time.Time) {
	l.apps = app.appendRecords(l.apps, asksAt)
	if clock := app.clock(); clock.After(l.clock) {
		l.clock = clock
	}
}

func fetchList(ctx context.Context, from transport.Getter, request transport.Request, asksAt time.Time, keep func(*wireApp) bool) (list appList, err error) {
	err = backend.Get(ctx, slimmed{from}, request, func(d *lenient.Decoder) bool {
		var app wireApp
		return readList(d, "apps", "app", func() {
			if app.read(d); keep(&app) {
				list.add(&app, asksAt)
			}
		})
	})
	slices.SortFunc(list.apps, model.CompareApps)
	return list, err
}

// liveRequest asks for one user's applications, or for everyone's. Requests have an entry for every wanted host.
func liveRequest(user string, withAsks bool) transport.Request {
	query := url.Values{"states": {"NEW,NEW_SAVING,SUBMITTED,ACCEPTED,RUNNING"}, "deSelects": {"resourceRequests,timeouts"}}
	if withAsks {
		query.Set("deSelects", "timeouts")
	}
	if user != "" {
		query.Set("user", user)
	}
	return transport.Request{Path: "cluster/apps", Query: query}
}

// fetchLive leaves out the requests unless asksAt is set.
func fetchLive(ctx context.Context, from transport.Getter, asksAt time.Time) (appList, error) {
	return fetchList(ctx, from, liveRequest("", !asksAt.IsZero()), asksAt, func(a *wireApp) bool { return !a.ended() })
}

func fetchEnded(ctx context.Context, from transport.Getter, since time.Time) (appList, error) {
	request := transport.Request{Path: "cluster/apps", Variant: "ended", Query: url.Values{
		"states":    {"FINISHED,FAILED,KILLED"},
		"deSelects": {"resourceRequests,resourceInfo,timeouts"},
	}}
	if !since.IsZero() {
		request.Query.Set("finishedTimeBegin", strconv.FormatInt(max(since.UnixMilli(), 0), 10))
	}
	// A gateway can drop the query, and an answer saved by hand has live and ended applications in one file.
	list, err := fetchList(ctx, from, request, time.Time{}, (*wireApp).ended)
	if errors.Is(err, transport.ErrNoRoute) {
		request.Variant = ""
		return fetchList(ctx, from, request, time.Time{}, (*wireApp).ended)
	}
	return list, err
}

func fetchOne(ctx context.Context, from transport.Getter, id string, now time.Time) (list appList, err error) {
	request := transport.Request{Path: "cluster/apps/" + url.PathEscape(id), Query: url.Values{"deSelects": {"timeouts"}}}
	err = backend.Get(ctx, from, request, func(d *lenient.Decoder) bool {
		d.Member("app", func() {
			var app wireApp
			if app.read(d); app.ID == id {
				list.add(&app, now)
			}
		})
		return len(list.apps) > 0
	})
	slices.SortFunc(list.apps, model.CompareApps)
	return list, err
}

// carryAsks keeps the requests of the earlier list, as the new one came without them.
func carryAsks(apps, earlier []*model.App, now time.Time) {
	for _, app := range apps {
		if app.Hidden || (app.Pending.Known() && !app.Waiting()) {
			continue
		}
		place, found := slices.BinarySearchFunc(earlier, app, model.CompareApps)
		if !found || earlier[place].AsksAt.IsZero() {
			continue
		}
		app.Asks, app.AsksAt = earlier[place].Asks, earlier[place].AsksAt
		switch asked := askedFor(app.Asks); {
		case !app.Pending.Known():
			app.Pending = asked
		case asked.Equal(app.Pending) && now.After(app.AsksAt):
			app.AsksAt = now
		}
	}
}

// replaceApps swaps in fresh records for the applications whose IDs are given, which may have none.
func replaceApps(apps []*model.App, ids []string, fresh []*model.App) []*model.App {
	replaced := make(map[string]bool, len(ids))
	for _, id := range ids {
		replaced[id] = true
	}
	kept := slices.DeleteFunc(slices.Clone(apps), func(app *model.App) bool { return replaced[app.ID] })
	fresh = slices.DeleteFunc(fresh, func(app *model.App) bool { return hasEnded(app.State) })
	slices.SortFunc(fresh, model.CompareApps)
	return backend.MergeApps(kept, fresh)
}
