package yunikorn_test

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/client/yunikorn"
	"github.com/queuetop/queuetop/model"
)

// server gives answers that a test can change, and counts the bytes of applications.
type server struct {
	answer   func(route string) (body string, found bool)
	appBytes int
}

func (*server) Address() string { return "server" }

func (s *server) Get(_ context.Context, request transport.Request, read func(io.Reader) error) error {
	body, found := s.answer(request.Path)
	if !found {
		return transport.ErrNoRoute
	}
	if strings.Contains(request.Path, "/applications") {
		s.appBytes += len(body)
	}
	return read(strings.NewReader(body))
}

// job holds and asks for pods of one core.
type job struct {
	id              string
	placed, pending int
}

// flatCluster holds the jobs of each leaf below the root.
type flatCluster map[string][]job

func newFlatCluster(leaves, jobsEach int) flatCluster {
	cluster := flatCluster{}
	for leaf := range leaves {
		path := fmt.Sprintf("root.q%d", leaf)
		for i := range jobsEach {
			cluster[path] = append(cluster[path], job{id: fmt.Sprintf("job-%d-%d", leaf, i), placed: 10})
		}
	}
	return cluster
}

func (c flatCluster) answer(route string) (string, bool) {
	var queues, apps []string
	for path, jobs := range c {
		var placed, pending int
		for _, job := range jobs {
			placed, pending = placed+job.placed, pending+job.pending
			if route == appsRoute || route == "partition/default/queue/"+path+"/applications" {
				apps = append(apps, fmt.Sprintf(`{"applicationID":%q,"queueName":%q,"usedResource":{"vcore":%d},"pendingResource":{"vcore":%d},"allocations":[%s]}`,
					job.id, path, job.placed, job.pending, strings.TrimSuffix(strings.Repeat("{},", job.placed), ",")))
			}
		}
		if route == queuesRoute {
			queues = append(queues, fmt.Sprintf(`{"queuename":%q,"allocatedResource":{"vcore":%d},"pendingResource":{"vcore":%d}}`, path, placed, pending))
		}
	}
	if route == queuesRoute {
		return `{"queuename":"root","children":[` + strings.Join(queues, ",") + `]}`, true
	}
	return "[" + strings.Join(apps, ",") + "]", strings.Contains(route, "/applications")
}

// poller takes the place of the real one, a tick at a time.
type poller struct {
	t       *testing.T
	backend *yunikorn.Backend
	now     time.Time
}

func (p *poller) tick(feeds ...model.Feed) *model.Snapshot {
	p.t.Helper()
	p.now = p.now.Add(2 * time.Second)
	for _, feed := range append(feeds, model.AppsFeed) {
		if err := p.backend.Fetch(p.t.Context(), feed, backend.Job{Now: p.now}); err != nil {
			p.t.Fatal(err)
		}
	}
	var snapshot model.Snapshot
	p.backend.Fill(&snapshot)
	return &snapshot
}

func startPolling(t *testing.T, cluster flatCluster) (*poller, *server) {
	t.Helper()
	from := &server{answer: cluster.answer}
	p := &poller{t: t, backend: yunikorn.New(from), now: time.Unix(1000, 0)}
	p.tick(model.QueuesFeed)
	return p, from
}

func lists(snapshot *model.Snapshot, id string) bool {
	return slices.ContainsFunc(snapshot.Apps, func(app *model.App) bool { return app.ID == id })
}

func TestSmallClusterIsListedWholeAtEveryTick(t *testing.T) {
	cluster := newFlatCluster(20, 5)
	p, _ := startPolling(t, cluster)
	cluster["root.q19"] = append(cluster["root.q19"], job{id: "new"})
	snapshot := p.tick(model.QueuesFeed)
	same(t, "new application and its leaf's time", []any{lists(snapshot, "new"), snapshot.Queues[20].AppsAt}, []any{true, time.Time{}})
}

func TestSweepSeesANewWaitAtOnceAmidChurnForATenthOfTheBytes(t *testing.T) {
	cluster := newFlatCluster(200, 10)
	p, from := startPolling(t, cluster)
	whole := from.appBytes
	const ticks = 30
	for tick := range ticks {
		for _, jobs := range cluster {
			jobs[0].placed = 8 + tick%3
		}
		path, id := fmt.Sprintf("root.q%d", 199-tick*5), fmt.Sprintf("wait-%d", tick)
		cluster[path] = append(cluster[path], job{id: id, pending: 1})
		snapshot := p.tick(model.QueuesFeed)
		same(t, id, []any{lists(snapshot, id), len(snapshot.Apps), snapshot.Feeds[model.AppsFeed].Partial}, []any{true, 2001 + tick, false})
	}
	if share := float64(from.appBytes-whole) / float64(ticks*whole); share > 0.1 {
		t.Errorf("polled %.1f%% of the whole list per tick", 100*share)
	}
}

func TestSweepReachesWhatNoTotalShows(t *testing.T) {
	cluster := newFlatCluster(100, 10)
	cluster["root.idle"] = nil
	p, _ := startPolling(t, cluster)
	first := p.tick(model.QueuesFeed)
	cluster["root.idle"] = []job{{id: "new"}}
	cluster["root.added"] = []job{{id: "in-new-queue"}}
	delete(cluster, "root.q0")
	changedAt := p.now

	// The queues' feed delivers once more and stops, which must not stop the sweep.
	snapshot := p.tick(model.QueuesFeed)
	for range 40 {
		snapshot = p.tick()
	}
	same(t, "listed", []bool{lists(snapshot, "new"), lists(snapshot, "in-new-queue"), lists(snapshot, "job-0-0")}, []bool{true, true, false})
	for _, leaf := range snapshot.Queues[1:] {
		same(t, leaf.Path+" was listed again", leaf.AppsAt.After(changedAt), true)
	}
	same(t, "order", slices.IsSortedFunc(snapshot.Apps, model.CompareApps), true)
	kept := slices.DeleteFunc(slices.Clone(snapshot.Apps), func(app *model.App) bool { return !slices.Contains(first.Apps, app) })
	same(t, "pointers kept", len(kept), 990)
}

func TestSweepKeepsTheApplicationsOfAQueueNewerThanTheTree(t *testing.T) {
	cluster := newFlatCluster(100, 10)
	p, _ := startPolling(t, cluster)
	cluster["root.added"] = []job{{id: "in-new-queue"}}
	if err := p.backend.Fetch(t.Context(), model.AppsFeed, backend.Job{Now: p.now.Add(time.Second), Whole: true}); err != nil {
		t.Fatal(err)
	}
	same(t, "listed", lists(p.tick(), "in-new-queue"), true)
}

func TestANewTreeCallsForAStepAndANewAskForTheUsersAndNodes(t *testing.T) {
	cluster := newFlatCluster(200, 10)
	p, from := startPolling(t, cluster)
	overtaken := func() []bool {
		return []bool{p.backend.Overtaken(model.AppsFeed), p.backend.Overtaken(model.UsersFeed), p.backend.Overtaken(model.NodesFeed)}
	}
	fetch := func(feed model.Feed) {
		p.now = p.now.Add(time.Second)
		same(t, "fault", p.backend.Fetch(t.Context(), feed, backend.Job{Now: p.now}), nil)
	}
	// The scheduler's clock is an hour ahead.
	ask := fmt.Sprintf(`"applicationID":"new","requests":[{"requestTime":%d,"resource":{"vcore":1}}]`, p.now.Add(time.Hour).UnixNano())
	from.answer = func(route string) (string, bool) {
		body, found := cluster.answer(route)
		return strings.Replace(body, `"applicationID":"new"`, ask, 1), found || strings.HasSuffix(route, "/nodes") || strings.Contains(route, "/usage/")
	}
	same(t, "after the whole list", overtaken(), []bool{false, false, false})
	same(t, "sweeps", []bool{p.backend.Sweeps(model.AppsFeed), p.backend.Sweeps(model.NodesFeed)}, []bool{true, false})
	cluster["root.q7"] = append(cluster["root.q7"], job{id: "new", pending: 1})
	fetch(model.QueuesFeed)
	same(t, "after a tree", overtaken(), []bool{true, false, false})
	fetch(model.AppsFeed)
	same(t, "after a step", overtaken(), []bool{false, true, true})
	fetch(model.UsersFeed)
	fetch(model.NodesFeed)
	for range 100 {
		fetch(model.AppsFeed)
	}
	same(t, "after all have been read", overtaken(), []bool{false, false, false})
}
