package yunikorn_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/yunikorn"
	"github.com/queuetop/queuetop/model"
)

func TestOnlyAnAskThatNeedsTheNodesCallsForThem(t *testing.T) {
	const listed = 16
	now := time.Now()
	listedAt := now.Add(time.Minute)
	noted := func(message string, at time.Time) []string {
		return []string{fmt.Sprintf(`"resource":{"vcore":8},"allocationLog":[{"message":%q,"lastOccurrence":%d}]`, message, at.UnixNano())}
	}
	for name, c := range map[string]struct {
		asks  []string // the oldest first
		total int      // of the partition, by now
		want  bool
	}{
		"it fits a node":             {[]string{`"resource":{"vcore":8}`}, listed, true},
		"a queue's maximum holds it": {noted(model.NoteQueueQuota, listedAt), listed, false},
		"a user's limit holds it":    {noted(model.NoteUserQuota, listedAt), listed, false},
		"a limit held it at first":   {noted(model.NoteUserQuota, now), listed, true},
		"it is too large":            {[]string{`"resource":{"vcore":9}`}, listed, false},
		"no node has its type":       {[]string{`"resource":{"gpu":1}`}, listed, false},
		"a node has joined since":    {[]string{`"resource":{"vcore":9}`}, 2 * listed, true},
		"it requires a node":         {[]string{`"resource":{"vcore":9},"requiredNodeId":"a"`}, listed, true},
		"a newer one is too large":   {[]string{`"resource":{"vcore":8}`, `"resource":{"vcore":9}`}, listed, true},
	} {
		var apps []string
		for i, ask := range c.asks {
			apps = append(apps, fmt.Sprintf(`{"applicationID":"job-%d","queueName":"root","requests":[{"requestTime":%d,%s}]}`,
				len(c.asks)-i, now.Add(time.Duration(i+1)*time.Second).UnixNano(), ask))
		}
		answers := map[string]string{
			"partitions":              fmt.Sprintf(`[{"name":"default","capacity":{"capacity":{"vcore":%d}}}]`, c.total),
			queuesRoute:               fmt.Sprintf(`{"queuename":"root","maxResource":{"vcore":%d}}`, c.total),
			"partition/default/nodes": `[{"nodeID":"a","capacity":{"vcore":8}},{"nodeID":"b","capacity":{"vcore":8}}]`,
			appsRoute:                 "[" + strings.Join(apps, ",") + "]",
		}
		cluster := yunikorn.New(&server{answer: func(route string) (string, bool) { return answers[route], answers[route] != "" }})
		for _, feed := range []model.Feed{model.QueuesFeed, model.NodesFeed} {
			same(t, name, cluster.Fetch(t.Context(), feed, backend.Job{Now: now}), nil)
		}
		same(t, name, cluster.Fetch(t.Context(), model.AppsFeed, backend.Job{Now: listedAt}), nil)
		same(t, name, cluster.Overtaken(model.NodesFeed), c.want)
	}
}
