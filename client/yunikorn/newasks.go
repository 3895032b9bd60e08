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
			if seen.made.After(b.newestForNodes.made) && b.needsNodes(ask, now) {
				b.newestForNodes = seen
			}
		}
	}
}

// needsNodes saves the costliest list for the asks that neither a quota nor the known sizes explain.
func (b *Backend) needsNodes(ask model.Ask, now time.Time) bool {
	// The scheduler renews a note at every try, and never removes one.
	const recent = 5 * time.Second
	held := func(note model.AskNote) bool { return note.OverQuota() && now.Sub(note.Last).Abs() < recent }
	switch {
	case len(ask.Places) > 0:
		return true
	case slices.ContainsFunc(ask.Log, held):
		return false
	case !ask.Size.Leaves(b.sizes.largest).Any():
		return true
	}
	var total model.Sum
	for _, partition := range b.partitions {
		total.Add(partition.Total)
	}
	return !total.Total().Equal(b.sizes.total)
}
