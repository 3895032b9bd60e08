package live_test

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/queuetop/queuetop/client"
	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/poll"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/lab/yarnlab"
	"github.com/queuetop/queuetop/model"
)

// holding is what an application, or a whole tree, has in one partition.
type holding struct{ used, pending model.Sum }

type holder struct{ id, partition string }

// holdings counts a container under its node's label: a shared label lends nodes to unlabelled requests.
func holdings(truth []yarnlab.AppStatus, nodes []model.NodeView) map[holder]*holding {
	labels := map[string]string{}
	for _, node := range nodes {
		labels[node.Host] = node.Partition
	}
	all := map[holder]*holding{}
	of := func(id, label string) *holding {
		key := holder{id, cmp.Or(label, model.DefaultPartition)}
		all[key] = cmp.Or(all[key], &holding{})
		return all[key]
	}
	for _, app := range truth {
		for _, id := range []string{app.ID, model.RootQueue} {
			for _, container := range append(app.Containers, app.Reserved...) {
				of(id, labels[container.Node]).used.Add(resourcesOf(container.Size))
			}
			for _, ask := range app.Pending {
				of(id, ask.Label).pending.Add(resourcesOf(ask.Size).Times(int64(ask.Count)))
			}
		}
	}
	return all
}

// differences compares every application and each partition's tree with the scheduler's own books.
func differences(x *model.Index, truth []yarnlab.AppStatus) (wrong []string) {
	unseen := holdings(truth, x.Nodes)
	compare := func(key holder, used, pending model.Resources) {
		want := cmp.Or(unseen[key], &holding{})
		delete(unseen, key)
		if !sameAmounts(used, want.used.Total()) || !sameAmounts(pending, want.pending.Total()) {
			wrong = append(wrong, fmt.Sprintf("%v uses %v and wants %v, not %v and %v", key, want.used.Total(), want.pending.Total(), used, pending))
		}
	}
	states := map[string]string{}
	for _, app := range x.Apps {
		compare(holder{app.ID, app.Partition}, app.Used, app.Pending)
		if states[app.ID] = app.ReportedState; app.Leaf == nil || !app.Leaf.Leaf {
			wrong = append(wrong, fmt.Sprintf("%s is in %q, which is no leaf", app.ID, app.Queue))
		}
	}
	for _, pool := range x.Partitions {
		compare(holder{model.RootQueue, pool.Name}, pool.Used(), pool.Pending())
	}
	for key := range unseen {
		wrong = append(wrong, fmt.Sprintf("%v is missing", key))
	}
	for _, app := range truth {
		if states[app.ID] != string(app.State) {
			wrong = append(wrong, fmt.Sprintf("%s is %s, not %q", app.ID, app.State, states[app.ID]))
		}
	}
	return wrong
}

func everyKindOfScenarioMatchesTheScheduler(t *testing.T, rm resourceManager) {
	// The guarantee and maximum of one queue in each, in MiB, worked out from the scenario's settings.
	for name, want := range map[string]struct {
		scheduler          model.Scheduler
		partition, queue   string
		guarantee, maximum int64
	}{
		"basic":    {model.Capacity, model.DefaultPartition, "root.dev.adhoc", 20643, 39321},
		"weights":  {model.Capacity, model.DefaultPartition, "root.users.research.eli", 8192, 98304},
		"absolute": {model.Capacity, model.DefaultPartition, "root.dev", 8192, 16384},
		"mixed":    {model.Capacity, model.DefaultPartition, "root.rest.b", 20480, 65536},
		"labels":   {model.Capacity, "spot", "root.batch", 12288, 16384},
		"fair":     {model.Fair, model.DefaultPartition, "root.adhoc", 12288, 12288},
		"fifo":     {model.FIFO, model.DefaultPartition, "root.default", 16384, 16384},
	} {
		if rm.line == yarnlab.Hadoop33 && (name == "weights" || name == "mixed") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			scenario := yarnScenario(t, name)
			x := rm.run(t, scenario)
			if x.Info.Scheduler != want.scheduler || !strings.HasPrefix(x.Info.Version, string(rm.line)) || x.Info.MinAllocation.Get(model.Memory) != model.GiB {
				t.Errorf("info: %+v", x.Info)
			}
			if wrong := differences(x, rm.truth(t)); wrong != nil {
				t.Error(wrong)
			}
			checkYARNSums(t, x)
			checkYARNNodes(t, x, scenario)
			queue := x.Queue(want.partition, want.queue)
			if guarantee, maximum := queue.Guarantee.Get(model.Memory)/model.MiB, queue.Max.Get(model.Memory)/model.MiB; guarantee != want.guarantee || maximum != want.maximum {
				t.Errorf("%s has a guarantee of %d MiB and a maximum of %d", queue.Path, guarantee, maximum)
			}
			if queue.Dynamic != (name == "weights") || queue.Pending.IsLowerBound() != (name == "fair") {
				t.Errorf("%+v", queue.Queue)
			}
		})
	}
}

func checkYARNNodes(t *testing.T, x *model.Index, scenario yarnlab.Scenario) {
	t.Helper()
	for _, pool := range x.Partitions {
		var configured, total, used model.Sum
		for _, node := range scenario.Nodes {
			if cmp.Or(node.Label, model.DefaultPartition) == pool.Name {
				configured.Add(resourcesOf(node.Size).Times(int64(max(node.Count, 1))))
			}
		}
		for _, node := range pool.Nodes {
			total.Add(node.Total)
			used.Add(node.Used)
		}
		if !sameAmounts(pool.Total, configured.Total()) || !sameAmounts(total.Total(), configured.Total()) {
			t.Errorf("%s has %v, and its nodes %v, not %v", pool.Name, pool.Total, total.Total(), configured.Total())
		}
		if allocated := pool.Used().Leaves(pool.Root.Reserved); !sameAmounts(used.Total(), allocated) {
			t.Errorf("the nodes of %s use %v, and its queues %v", pool.Name, used.Total(), allocated)
		}
	}
}

// Hadoop 3.3 names an application's queue as it was submitted, short or in full.
func twinLeavesAreToldApart(t *testing.T, rm resourceManager) {
	scenario, err := yarnlab.Parse([]byte(`
capacity:
  root.queues: east,west
  root.{east,west}.capacity: 50
  root.east.queues: etl,solo
  root.east.{etl,solo}.capacity: 50
  root.west.queues: etl
  root.west.etl.capacity: 100
nodes: [{name: only, size: {mb: 65536, vcores: 32}}]
apps: [{user: ana, name: job, queue: "{root.east.etl,root.west.etl,solo}", count: 3}]
`))
	require.NoError(t, err)
	x := rm.run(t, scenario)
	for i, want := range []string{"root.east.etl", "root.west.etl", "root.east.solo"} {
		if x.Apps[i].Queue != want {
			t.Errorf("application %d is in %s, not %s", i+1, x.Apps[i].Queue, want)
		}
	}
}

// asUser names the caller, as simple authentication does.
type asUser struct {
	http.RoundTripper
	name string
}

func (u asUser) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.URL.RawQuery += "&user.name=" + u.name
	return u.RoundTripper.RoundTrip(request)
}

func rowsHiddenByACLsAreNotIdle(t *testing.T, rm resourceManager) {
	scenario, err := yarnlab.Parse([]byte(`
site: {yarn.acl.enable: true, yarn.admin.acl: admin}
capacity: {root.acl_administer_queue: " ", root.default.acl_administer_queue: " ", maximum-am-resource-percent: 0.5}
nodes: [{name: only, size: {mb: 16384, vcores: 16}}]
apps: [{user: "{ana,ben}", queue: default, name: job, count: 2}]
`))
	require.NoError(t, err)
	require.NoError(t, rm.Reset(scenario))
	source, err := client.Open(rm.URL, transport.Options{Timeout: time.Minute, Login: func(next http.RoundTripper) http.RoundTripper { return asUser{next, "ben"} }})
	require.NoError(t, err)
	x := model.NewIndex(source.Load(t.Context(), client.Everything()), "")
	if len(x.Apps) != 2 {
		t.Fatalf("%d applications", len(x.Apps))
	}
	if other, own := x.Apps[0], x.Apps[1]; !other.Hidden || other.Used.Known() || !other.Owner.Used.Any() || own.Hidden || !own.Used.Any() {
		t.Errorf("ben sees %+v and %+v", other.App, own.App)
	}
}

// The polled list leaves the requests out, so under Fair and FIFO what is pending comes from their sweep.
func pollingFollowsTheRequests(t *testing.T, rm resourceManager) {
	for _, name := range []string{"fair", "fifo", "labels"} {
		t.Run(name, func(t *testing.T) {
			require.NoError(t, rm.Reset(yarnScenario(t, name)))
			ctx, stop := context.WithTimeout(t.Context(), 20*time.Second)
			defer stop()
			truth := rm.truth(t)
			first := truth[0].ID
			changes := []func() error{
				func() error { return rm.AddAsks(first, yarnlab.Ask{Size: yarnlab.Size{MB: 3072}, Count: 40}) },
				func() error { return rm.ReplaceAsks(first) },
			}
			var wrong []string
			poll.New(rm.open(t), 20*time.Millisecond).Run(ctx, func(snapshot *model.Snapshot) {
				if ctx.Err() != nil {
					return
				}
				switch wrong = differences(model.NewIndex(snapshot, ""), truth); {
				case wrong != nil:
				case len(changes) == 0:
					stop()
				default:
					require.NoError(t, changes[0]())
					require.NoError(t, rm.Settle())
					changes, truth = changes[1:], rm.truth(t)
				}
			})
			if wrong != nil {
				t.Errorf("with %d changes to go: %v", len(changes), wrong)
			}
		})
	}
}

func aFloodsRequestsComeFromItsUsersList(t *testing.T, rm resourceManager) {
	huge := yarnlab.Ask{Size: yarnlab.Size{MB: 8192}, Count: 3}
	require.NoError(t, rm.Reset(yarnlab.Scenario{
		Config: yarnlab.Config{Capacity: yarnlab.Properties{"maximum-am-resource-percent": "1"}},
		Nodes:  []yarnlab.Node{{Name: "node", Size: yarnlab.Size{MB: 24 << 10, VCores: 32}}},
		Apps:   []yarnlab.App{{User: "ana", Queue: "default", Count: 5}, {User: "bo", Queue: "default", Count: 15, Asks: []yarnlab.Ask{huge}}},
	}))
	var requests strings.Builder
	source, err := client.Open(rm.URL, transport.Options{Timeout: time.Minute, Log: log.New(&requests, "", 0)})
	require.NoError(t, err)
	require.NoError(t, source.Connect(t.Context()))
	for _, feed := range []model.Feed{model.QueuesFeed, model.AppsFeed, model.AsksFeed} {
		require.NoError(t, source.Fetch(t.Context(), feed, backend.Job{Now: time.Now()}))
	}
	require.Equal(t, 1, strings.Count(requests.String(), "user=bo"), requests.String())
	require.NotContains(t, requests.String(), "apps/application_")
	index := model.NewIndex(source.Snapshot(), "")
	require.Empty(t, differences(index, rm.truth(t)))
	for _, app := range index.Apps {
		require.Equal(t, app.Waiting(), len(app.Asks) > 0, app.ID)
	}
}
