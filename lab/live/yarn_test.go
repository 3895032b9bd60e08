package live_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/queuetop/queuetop/client"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/lab/yarnlab"
	"github.com/queuetop/queuetop/model"
)

// resourceManager is one JVM, which many tests reset in turn.
type resourceManager struct {
	*yarnlab.Cluster
	line yarnlab.Line
}

type behaviour struct {
	name string
	test func(*testing.T, resourceManager)
}

func TestYARN(t *testing.T) {
	onEachLine(t, yarnlab.Scenario{}, []behaviour{
		{"NestedPercentagesMultiplyDownTheTree", nestedPercentagesMultiplyDownTheTree},
		{"EveryKindOfScenarioMatchesTheScheduler", everyKindOfScenarioMatchesTheScheduler},
		{"SharesAddUpOnRandomTrees", sharesAddUpOnRandomTrees},
		{"CalculatorIsInferredOnSmallClusters", calculatorIsInferredOnSmallClusters},
		{"TwinLeavesAreToldApart", twinLeavesAreToldApart},
		{"RowsHiddenByACLsAreNotIdle", rowsHiddenByACLsAreNotIdle},
		{"PollingFollowsTheRequests", pollingFollowsTheRequests},
		{"AFloodsRequestsComeFromItsUsersList", aFloodsRequestsComeFromItsUsersList},
		{"AMLimitsAreThoseThatHoldApplications", amLimitsAreThoseThatHoldApplications},
		{"HeadroomIsWhatTheSchedulerTellsTheMaster", headroomIsWhatTheSchedulerTellsTheMaster},
	})
}

// Resource types are fixed for the life of a JVM.
func TestYARNWithGPUs(t *testing.T) {
	onEachLine(t, yarnlab.Scenario{Dominant: true, ResourceTypes: []string{yarnGPU}}, []behaviour{
		{"AbsentGPUsLeaveThePercentagesRight", absentGPUsLeaveThePercentagesRight},
		{"DominantGPUsDecideThePercentages", dominantGPUsDecideThePercentages},
	})
}

func onEachLine(t *testing.T, first yarnlab.Scenario, behaviours []behaviour) {
	t.Helper()
	for _, line := range yarnlab.Lines() {
		t.Run(string(line), func(t *testing.T) {
			cluster, err := yarnlab.Start(t.Context(), first, yarnlab.Options{Hadoop: line})
			require.NoError(t, err)
			t.Cleanup(func() { require.NoError(t, cluster.Close()) })
			require.NoError(t, cluster.SetHeartbeats(false))
			for _, b := range behaviours {
				t.Run(b.name, func(t *testing.T) { b.test(t, resourceManager{cluster, line}) })
			}
		})
	}
}

func yarnScenario(t *testing.T, name string) yarnlab.Scenario {
	t.Helper()
	scenario, err := yarnlab.Load(name)
	require.NoError(t, err)
	return scenario
}

// run replaces the cluster with a scenario, and reads it.
func (rm resourceManager) run(t *testing.T, scenario yarnlab.Scenario) *model.Index {
	t.Helper()
	require.NoError(t, rm.Reset(scenario))
	return rm.read(t)
}

func (rm resourceManager) open(t *testing.T) *client.Source {
	t.Helper()
	source, err := client.Open(rm.URL, transport.Options{Timeout: time.Minute})
	require.NoError(t, err)
	return source
}

func (rm resourceManager) read(t *testing.T) *model.Index {
	t.Helper()
	feeds := []model.Feed{model.InfoFeed, model.QueuesFeed, model.NodesFeed, model.AppsFeed}
	snapshot := rm.open(t).Load(t.Context(), client.Wants{Feeds: feeds})
	for feed := range model.FeedCount {
		if fault := snapshot.Feeds[feed].Fault; fault != nil {
			t.Fatalf("%s: %v", feed, fault)
		}
	}
	return model.NewIndex(snapshot, "")
}

func (rm resourceManager) truth(t *testing.T) []yarnlab.AppStatus {
	t.Helper()
	apps, err := rm.Apps()
	require.NoError(t, err)
	return apps
}

func resourcesOf(size yarnlab.Size) model.Resources {
	amounts := []model.Amount{{Resource: model.Memory, Value: size.MB * model.MiB}, {Resource: model.CPU, Value: int64(size.VCores) * model.Core}}
	for name, value := range size.Custom {
		amounts = append(amounts, model.Amount{Resource: model.Resource(name), Value: value})
	}
	return model.Of(amounts...)
}

// sameAmounts takes an absent type as zero.
func sameAmounts(a, b model.Resources) bool {
	held := func(amount model.Amount) bool { return amount.Value != 0 }
	return a.Exact() && a.Where(held).Equal(b.Where(held))
}
