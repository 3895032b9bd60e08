package yarn

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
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
	ended        int    // the first so many
	meanwhile    func() // before a user's list arrives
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
	for i := c.ended; i < 1000; i++ {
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
	if c.asked = append(c.asked, "list:"+user); user != "" && c.meanwhile != nil {
		c.meanwhile()
	}
	return read(strings.NewReader(`{"apps":{"app":[` + strings.Join(apps, ",") + `]}}`))
}

func TestRequestsAreFetchedInTheCheapestWay(t *testing.T) {
	each := func(count int, users ...string) []string { return slices.Repeat(users, count) }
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
			snapshot := fetch(t, New(&c.crowd), model.QueuesFeed, model.AppsFeed, model.AsksFeed, model.AsksFeed)
			assert.Equal(t, c.want, c.asked[1:])
			require.Len(t, snapshot.Apps, 1000)
			for i, app := range snapshot.Apps {
				require.Equal(t, i < len(c.waiting), len(app.Asks) == 1, app.ID)
			}
		})
	}
}

func flooded(t *testing.T) (*crowd, *Backend) {
	t.Helper()
	cluster := &crowd{waiting: slices.Repeat([]string{"ana"}, 600)}
	b := New(cluster)
	fetch(t, b, model.QueuesFeed, model.AppsFeed)
	return cluster, b
}

func fetch(t *testing.T, b *Backend, feeds ...model.Feed) (snapshot model.Snapshot) {
	t.Helper()
	for _, feed := range feeds {
		require.NoError(t, b.Fetch(t.Context(), feed, backend.Job{Now: time.Now()}))
	}
	b.Fill(&snapshot)
	return snapshot
}

func TestAKilledFloodIsNotSoughtOneByOne(t *testing.T) {
	cluster, b := flooded(t)
	cluster.ended = 600
	fetch(t, b, model.AsksFeed)
	assert.Equal(t, []string{"list:", "list:ana"}, cluster.asked)
}

func TestAUsersListBringsBackNothingThatANewerListLacks(t *testing.T) {
	cluster, b := flooded(t)
	cluster.meanwhile = func() {
		cluster.ended = 600
		fetch(t, b, model.AppsFeed)
	}
	assert.Len(t, fetch(t, b, model.AsksFeed).Apps, 400)
}
