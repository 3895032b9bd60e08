package yunikorn

import (
	"slices"
	"time"

	"github.com/queuetop/queuetop/model"
)

// sighting dates an ask.
type sighting struct {
	made time.Time // by the scheduler's clock
	at   time.Time // the same, but no later than our first sight of it
}

// nodeSizes sums up the latest list of nodes.
type nodeSizes struct{ largest, total model.Resources }

func sizesOf(nodes []*model.Node) (sizes nodeSizes) {
	var total model.Sum
	for _, node := range nodes {
		sizes.largest = sizes.largest.Larger(node.Total)
		total.Add(node.Total)
	}
	sizes.total = total.Total()
	return sizes
}

func (b *Backend) noteAsks(apps []*model.App, now time.Time) {
	for _, app := range apps {
		for _, ask := range app.Asks {
			seen := sighting{ask.Since, model.Earlier(ask.Since, now)}
			if seen.made.After(b.newest.made) {
				b.newest = seen
			}
			if seen.made.After(b.newestForNodes.made) && b.needsNodes(ask) {
				b.newestForNodes = seen
			}
		}
	}
}

// needsNodes saves the costliest list for the asks that neither a quota nor the known sizes explain.
func (b *Backend) needsNodes(ask model.Ask) bool {
	if slices.ContainsFunc(ask.Log, model.AskNote.OverQuota) {
		return false
	}
	if len(ask.Places) > 0 || !ask.Size.Leaves(b.sizes.largest).Any() {
		return true
	}
	var total model.Sum
	for _, partition := range b.partitions {
		total.Add(partition.Total)
	}
	return !total.Total().Equal(b.sizes.total)
}
