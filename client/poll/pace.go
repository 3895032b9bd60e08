package poll

import (
	"math"
	"sort"
	"time"

	"github.com/queuetop/queuetop/model"
)

// The info feed's request is trivial and shows that the scheduler lives, so however slow the answers
// get, it is not stretched beyond heartbeat, nor charged more than heartbeatShare. While the queues
// come less often than quickHeartbeat, it comes that often, if that takes no more than quickShare.
const (
	quickHeartbeat = 5 * time.Second
	quickShare     = 0.002
	heartbeat      = 20 * time.Second
	heartbeatShare = 0.01
)

// pace says how often a feed is wanted, in polling intervals. One that would then take more than its
// light share of the time slows down even while the budget has room, but only to costlyTicks. Its
// weight is how much its freshness matters when the budget does not allow even that.
type pace struct {
	ticks, costlyTicks time.Duration
	lightShare, weight float64
}

func paceOf(feed model.Feed) pace {
	const major, minor = 0.025, 0.0025
	return [model.FeedCount]pace{
		model.InfoFeed:   {ticks: 10, costlyTicks: 10, lightShare: minor, weight: 0.01},
		model.QueuesFeed: {ticks: 1, costlyTicks: 2, lightShare: major, weight: 1},
		model.UsersFeed:  {ticks: 2, costlyTicks: 6, lightShare: major, weight: 0.1},
		model.NodesFeed:  {ticks: 2, costlyTicks: 12, lightShare: minor, weight: 0.02},
		model.AppsFeed:   {ticks: 1, costlyTicks: 6, lightShare: major, weight: 0.2},
		model.AsksFeed:   {ticks: 1, costlyTicks: 6, lightShare: major, weight: 0.05},
		model.EndedFeed:  {ticks: 5, costlyTicks: 12, lightShare: minor, weight: 0.01},
	}[feed]
}

// intervals gives each feed its wanted pace if that fits. Otherwise intervals stretch in proportion to
// the square root of cost over weight, which gives the least weighted age for the time spent.
func (b *budget) intervals() (intervals [model.FeedCount]time.Duration) {
	load := func(stretch float64) (share float64) {
		for feed := range model.FeedCount {
			pace := paceOf(feed)
			light := min(b.feeds[feed].cost/pace.lightShare, (pace.costlyTicks * b.tick).Seconds())
			seconds := max((pace.ticks * b.tick).Seconds(), light, stretch*math.Sqrt(b.feeds[feed].cost/pace.weight))
			part := b.feeds[feed].cost / seconds
			if feed == model.InfoFeed {
				seconds = min(seconds, max(pace.ticks*b.tick, heartbeat).Seconds())
				part = min(b.feeds[feed].cost/seconds, heartbeatShare)
			}
			intervals[feed] = time.Duration(seconds * float64(time.Second))
			share += part
		}
		return share
	}
	const precision, steps = 0.01, 1 << 20
	load(precision * float64(sort.Search(steps, func(step int) bool { return load(precision*float64(step)) <= b.share() })))
	if quick := max(quickHeartbeat, b.tick, time.Duration(b.feeds[model.InfoFeed].cost/quickShare*float64(time.Second))); intervals[model.QueuesFeed] > quick {
		intervals[model.InfoFeed] = min(intervals[model.InfoFeed], quick)
	}
	return intervals
}
