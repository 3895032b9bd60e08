package yarn

import (
	"context"
	"fmt"
	"io"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

// crowd is a Capacity Scheduler with 1,000 applications, of which the first few wait.
type crowd struct {
	waiting      []string // the user of each
	dropsQueries bool
	asked        []string
}

func (*crowd) Address() string { return "" }

func (c *crowd) Get(_ context.Context, request transport.Request, read func(io.Reader) error) error {
	if request.Path == "cluster/scheduler" {
		return read(strings.NewReader(`{"scheduler":{"schedulerInfo":{"queueName":"root","maxEffectiveCapacity":{"memory":1}}}}`))
	}
	id, user := path.Base(request.Path), request.Query.Get("user")
	withAsks := !strings.Contains(request.Query.Get("deSelects"), "resourceRequests")
	var apps []string
	for i := range 1000 {
		owner, pending, asks := "other", 0, ""
		if i < len(c.waiting) {
			owner, pending = c.waiting[i], 1024
		}
		if pending > 0 && withAsks {
			asks = `{"numContainers":1,"capability":{"memory":1024}}`
		}
		app := fmt.Sprintf(`{"id":"job-%d","user":%q,"state":"RUNNING","resourceRequests":[%s],"resourceInfo":{"resourceUsagesByPartition":
			[{"partitionName":"","amUsed":{"memory":1024},"pending":{"memory":%d}}]}}`, i, owner, asks, pending)
		if id == fmt.Sprint("job-", i) {
			c.asked = append(c.asked, "one")
			return read(strings.NewReader(`{"app":` + app + `}`))
		}
		if user == "" || user == owner || c.dropsQueries {
			apps = append(apps, app)
		}
	}
	c.asked = append(c.asked, "list:"+user)
	return read(strings.NewReader(`{"apps":{"app":[` + strings.Join(apps, ",") + `]}}`))
}

func TestRequestsAreFetchedInTheCheapestWay(t *testing.T) {
	each := func(count int, users ...string) (waiting []string) {
		for range count {
			waiting = append(waiting, users...)
		}
		return waiting
	}
	var everyone []string
	for i := range 200 {
		everyone = append(everyone, fmt.Sprint("user", i))
	}
	for name, c := range map[string]struct {
		crowd
		want []string
	}{
		"a few":              {crowd{waiting: each(2, "ana")}, []string{"one", "one"}},
		"two floods and one": {crowd{waiting: append(each(200, "ana", "bo"), "cy")}, []string{"list:ana", "list:bo", "one"}},
		"behind a gateway":   {crowd{waiting: append(each(200, "ana", "bo"), "cy"), dropsQueries: true}, []string{"list:ana"}},
		"many users":         {crowd{waiting: everyone}, []string{"list:"}},
		"a nameless flood":   {crowd{waiting: each(200, "")}, []string{"list:"}},
	} {
		t.Run(name, func(t *testing.T) {
			b, job := New(&c.crowd), backend.Job{Now: time.Now()}
			for _, feed := range []model.Feed{model.QueuesFeed, model.AppsFeed, model.AsksFeed, model.AsksFeed} {
				require.NoError(t, b.Fetch(t.Context(), feed, job))
			}
			assert.Equal(t, c.want, c.asked[1:])
			var snapshot model.Snapshot
			b.Fill(&snapshot)
			require.Len(t, snapshot.Apps, 1000)
			for i, app := range snapshot.Apps {
				require.Equal(t, i < len(c.waiting), len(app.Asks) == 1, app.ID)
			}
		})
	}
}
