package yunikorn_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/client/yunikorn"
	"github.com/queuetop/queuetop/model"
)

func TestQueuesNodesAndInfo(t *testing.T) {
	x := load(t, captured(t, "basic").folder())
	same(t, "title", x.Info.Title(), "YuniKorn 1.9.0")
	same(t, "counted", x.Info.Counted, []model.Resource{model.Memory, model.CPU, "pods"})
	same(t, "total", x.Partitions[0].Total, size(7*64, 7*16000, 7*110))
	same(t, "etl", *x.Queue("default", "root.prod.etl").Queue, model.Queue{
		Path: "root.prod.etl", Parent: "root.prod", Partition: "default", Leaf: true, State: "active", Policy: "fifo",
		Used: size(60, 15000, 8), Reserved: model.Of(), Pending: size(16, 2000, 2), Guarantee: size(32, 8000), OwnMax: size(64, 16000),
		ActiveApps: model.Some(1), MaxApps: model.Some(model.NoLimit),
	})
	same(t, "limit on applications", x.Queue("default", "root.prod.reports").MaxApps, model.Some(1))
	same(t, "idle queue's use", x.Queue("default", "root.sandbox").Used, model.Of())
	same(t, "placeholders of a parent", x.Queue("default", "root.research").Reserved, size(24, 6000, 3))

	spare, worker := x.Nodes[0], x.Nodes[1]
	same(t, "cordoned node", []any{spare.ID, spare.State, spare.Usable, spare.Containers}, []any{"spare", model.NodeCordoned, false, model.Some(0)})
	same(t, "other schedulers' pods", worker.Foreign, size(1, 500, 1))
}

func TestAsksAreGroupedWithTheirCurrentMessages(t *testing.T) {
	app := appIn(t, load(t, captured(t, "basic").folder()), "backfill")
	if len(app.Asks) != 1 || len(app.Asks[0].Log) != 1 {
		t.Fatalf("asks: %+v", app.Asks)
	}
	ask := app.Asks[0]
	same(t, "ask", []any{ask.Count, ask.Size, ask.Pod, ask.Log[0].Message}, []any{int64(2), size(8, 1000, 1), "backfill-exec-1", "Not enough queue quota"})
	same(t, "waiting since", app.WaitingSince, ask.Since)
	same(t, "pods", []any{app.Namespace, app.Pods}, []any{"etl", []string{"backfill-exec-1", "backfill-exec-2"}})

	app = appIn(t, load(t, answers{appsRoute: `[{"applicationID":"a","backoffDeadline":"2027-01-02T03:04:05Z","requests":[
		{"resource":{"vcore":1},"requestTime":9,"allocationLog":[
			{"message":"Not enough user quota","lastOccurrence":1000000000},{"message":"taint","lastOccurrence":9000000000}]},
		{"resource":{"vcore":1},"requestTime":7,"triggeredPreemption":true},
		{"resource":{"vcore":1},"requestTime":8,"priority":"5","requiredNodeId":"n"}]}]`}.folder()), "a")
	one := model.Of(model.Amount{Resource: model.CPU, Value: 1})
	same(t, "asks", app.Asks, []model.Ask{
		{Size: one, Count: 1, Priority: 5, Since: time.Unix(0, 8), Places: []string{"n"}},
		{Size: one, Count: 2, Since: time.Unix(0, 7), Preempting: true, Log: []model.AskNote{{Message: "taint", Last: time.Unix(9, 0)}}},
	})
	same(t, "waiting since", app.WaitingSince, time.Unix(0, 7))
	same(t, "back-off", app.BackoffUntil.UTC(), time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC))
}

func TestPlaceholdersCountAsUse(t *testing.T) {
	gang := appIn(t, load(t, captured(t, "basic").folder()), "transcriber")
	same(t, "used and reserved", []model.Resources{gang.Used, gang.Reserved}, []model.Resources{size(32, 8000, 4), size(24, 6000, 3)})
	same(t, "first placed is known", gang.TaskGroups[0].FirstPlaced.IsZero(), false)
	same(t, "task groups", gang.TaskGroups, []model.TaskGroup{{
		Name: "workers", Size: size(8, 2000, 1), PodSize: size(8, 2000, 1), Count: 4, Placed: 3, Replaced: 1, FirstPlaced: gang.TaskGroups[0].FirstPlaced,
	}})
}

func TestApplicationWithoutStateLogIsListedAsUnknown(t *testing.T) {
	x := load(t, captured(t, "basic").folder())
	scratch := appIn(t, x, "scratch")
	same(t, "in an idle queue", []string{scratch.State, scratch.ReportedState, scratch.Leaf.Path}, []string{"unknown", "New", "root.sandbox"})
	same(t, "applications", len(x.Apps), 10)

	const sound = `"stateLog":[{"time":1,"applicationState":"Running"}]`
	for _, log := range []string{
		`"x":0`, `"stateLog":null`, `"stateLog":[]`, `"stateLog":"Running"`, `"stateLog":7`, `"stateLog":NaN`, `"stateLog":[null]`, `"stateLog":[{}]`,
		`"stateLog":{"time":1,"applicationState":"Running"}`, `"stateLog":[{"time":"soon","applicationState":"Running"}]`, `"stateLog":[{"time":1,"applicationState":3}]`,
		`"stateLog":[{"time":1,"applicationState":"Accepted"},7]`,
	} {
		record := func(id, log string) string {
			return `{"applicationID":"` + id + `",` + log + `,"applicationState":"Running"}`
		}
		var got []string
		for _, app := range load(t, answers{appsRoute: "[" + record("a", sound) + "," + record("b", log) + "," + record("c", sound) + "]"}.folder()).Apps {
			got = append(got, app.ID+" "+app.State+" "+app.ReportedState)
		}
		same(t, log, got, []string{"a running Running", "b unknown Running", "c running Running"})
	}
}

func TestEndedApplicationsAreThoseSinceTheGivenTime(t *testing.T) {
	b := yunikorn.New(captured(t, "basic").folder())
	ended := refresh(t, b, backend.Job{Whole: true}).Ended
	if len(ended) != 1 || ended[0].State != "rejected" || !strings.Contains(ended[0].Message, "no placement rule matched") {
		t.Fatalf("ended: %s", show(ended))
	}
	same(t, "at its end", len(refresh(t, b, backend.Job{Whole: true, EndedSince: ended[0].Finished}).Ended), 1)
	same(t, "after its end", len(refresh(t, b, backend.Job{Whole: true, EndedSince: ended[0].Finished.Add(1)}).Ended), 0)
}

func TestNegativePendingIsUnknownAndTheApplicationsStandIn(t *testing.T) {
	b := yunikorn.New(answers{
		queuesRoute: `{"queuename":"root","children":[{"queuename":"root.a","pendingResource":{"memory":-5,"vcore":2000}}]}`,
		appsRoute:   `[{"applicationID":"a","queueName":"root.a","pendingResource":{"memory":-5},"requests":[{"resource":{"memory":1073741824,"vcore":2000}}]}]`,
	}.folder())
	leaf := refresh(t, b, backend.Job{Now: time.Unix(1, 0)}).Queues[1]
	same(t, "leaf", []any{leaf.Pending, leaf.Overflow, leaf.Demand}, []any{model.Resources{}, true, size(1, 2000)})
	same(t, "supplements", b.Supplements(model.QueuesFeed), []model.Feed{model.AppsFeed})
}

func TestAskForATypeThatNoNodeHasMeetsNoHeadroom(t *testing.T) {
	cluster := captured(t, "basic")
	cluster[appsRoute] = `[{"applicationID":"a","user":"u","queueName":"root.sandbox","requests":[{"resource":{"nvidia.com/gpu":1}}]}]`
	room, limited := appIn(t, load(t, cluster.folder()), "a").Headroom().Lookup("nvidia.com/gpu")
	same(t, "headroom", []any{room, limited}, []any{int64(0), true})
}

func TestRecordsWithoutTheirNamesKeepTheirPlace(t *testing.T) {
	x := load(t, answers{
		queuesRoute: `{"isLeaf":false,"children":[{"queuename":5,"children":[{"queuename":"root.a.b","parent":"root.a"}]},{},{}]}`,
		appsRoute:   `[{"applicationID":"stray"},{"applicationState":"New"},{"applicationState":"New"}]`,
		"partition/default/queue/root.a.b/applications": `[{"applicationID":"stray"}]`,
	}.folder())
	var paths []string
	for _, queue := range x.Queues {
		paths = append(paths, queue.Path)
	}
	same(t, "queues", paths, []string{"root", "root.(unnamed 1)", "root.(unnamed 2)", "root.a", "root.a.b"})
	same(t, "applications", len(x.Apps), 3)
	same(t, "queue that lists it", appIn(t, x, "stray").Queue, "root.a.b")
}

func TestUnchangedRecordsKeepTheirPointers(t *testing.T) {
	cluster := captured(t, "basic")
	from := &server{answer: func(route string) (string, bool) { body, ok := cluster[route]; return body, ok }}
	b := yunikorn.New(from)
	before := refresh(t, b, backend.Job{Now: time.Unix(1, 0)}).Snapshot
	cluster[appsRoute] = strings.Replace(cluster[appsRoute], `"applicationState":"New"`, `"applicationState":"Failing"`, 1)
	after := refresh(t, b, backend.Job{Now: time.Unix(3, 0)}).Snapshot

	same(t, "lists kept", []bool{
		slices.Equal(before.Partitions, after.Partitions), slices.Equal(before.Queues, after.Queues), slices.Equal(before.Users, after.Users),
		slices.Equal(before.Nodes, after.Nodes), slices.Equal(before.Ended, after.Ended),
	}, []bool{true, true, true, true, true})
	for i, app := range after.Apps {
		same(t, app.ID+" kept", app == before.Apps[i], app.ID != "scratch")
	}
}

func TestInspectRefreshesOneApplication(t *testing.T) {
	for _, route := range []string{"partition/default/application/scratch", "partition/default/queue/root.sandbox/application/scratch"} {
		cluster := captured(t, "basic")
		cluster[route] = `{"applicationID":"scratch","queueName":"root.sandbox","requests":[{"resource":{"vcore":1}}]}`
		b, now := yunikorn.New(cluster.folder()), time.Unix(5, 0)
		before := refresh(t, b, backend.Job{Whole: true}).Snapshot
		if err := errors.Join(b.Inspect(t.Context(), "scratch", now), b.Inspect(t.Context(), "backfill", now)); err != nil {
			t.Fatal(err)
		}
		var after model.Snapshot
		b.Fill(&after)
		for i, app := range after.Apps {
			same(t, app.ID+" refreshed", app != before.Apps[i] && app.AsksAt.Equal(now) && app.Waiting(), app.ID == "scratch")
		}
		same(t, "an unknown ID is an error", errors.Is(b.Inspect(t.Context(), "nobody", now), transport.ErrNotFound), true)
	}
}

func TestABadAnswerIsAnErrorAndKeepsTheEarlierData(t *testing.T) {
	feeds := map[string]model.Feed{
		"clusters": model.InfoFeed, "partitions": model.QueuesFeed, queuesRoute: model.QueuesFeed, appsRoute: model.AppsFeed, nodesRoute: model.NodesFeed,
		usersRoute: model.UsersFeed, groupsRoute: model.UsersFeed, "config": model.UsersFeed, "partition/default/applications/rejected": model.EndedFeed,
	}
	sound := captured(t, "basic")
	for route, feed := range feeds {
		for _, body := range []string{"", sound[route][:len(sound[route])/2], "<html>", `{"status":"ok"}`, `[{"id":1,"name":"x"}]`, `[1]`, `"ok"`} {
			cluster := maps.Clone(sound)
			b := yunikorn.New(&server{answer: func(route string) (string, bool) { body, ok := cluster[route]; return body, ok }})
			before := refresh(t, b, backend.Job{Whole: true}).Snapshot
			cluster[route] = body
			if b.Fetch(t.Context(), feed, backend.Job{}) == nil {
				t.Errorf("%s accepts %.20q", route, body)
			}
			after := *before
			b.Fill(&after)
			same(t, route, after, *before)
		}
	}
}

func TestAServerWithNoneOfTheRoutesFailsEveryFeed(t *testing.T) {
	from := &server{answer: func(string) (string, bool) { return "", false }}
	if yunikorn.New(from).Probe(t.Context()) == nil {
		t.Error("the probe passes")
	}
	for feed := range model.FeedCount {
		if yunikorn.New(from).Fetch(t.Context(), feed, backend.Job{}) == nil {
			t.Errorf("%s is empty, not failed", feed)
		}
	}
}

func TestProbeKnowsYuniKornByItsPartitions(t *testing.T) {
	for body, want := range map[string]error{partitions13: nil, `[]`: nil, `[{"name":"sda1"}]`: transport.ErrWrongShape, `{}`: transport.ErrWrongShape} {
		same(t, body, errors.Is(yunikorn.New(answers{"partitions": body}.folder()).Probe(t.Context()), want), true)
	}
}

func TestAConfigurationInYAMLDoesNotCostTheUsage(t *testing.T) {
	cluster := captured(t, "basic")
	cluster["config"] = "partitions:\n  - name: default\n"
	vision := userIn(t, load(t, cluster.folder()), model.KindGroup, "vision", "root.research.training")
	same(t, "limit", vision.Limit.Get(model.Memory), 24*model.GiB)
}

func TestOnlyAVeryLargeClustersNodesAwaitItsApplications(t *testing.T) {
	for containers, want := range map[string]model.Feed{"50000": model.NodesFeed, "100000": model.AppsFeed, "null": model.NodesFeed} {
		partition := `"clusterId": "c", "totalContainers": ` + containers
		b := yunikorn.New(answers{"partitions": `[{"name": "a", ` + partition + `}, {"name": "b", ` + partition + `}]`}.folder())
		if err := b.Probe(t.Context()); err != nil {
			t.Fatal(err)
		}
		same(t, containers, []model.Feed{b.Awaits(model.NodesFeed), b.Awaits(model.AppsFeed)}, []model.Feed{want, model.AppsFeed})
	}
}
