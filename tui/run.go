// Package tui is the terminal monitor. It routes keys and snapshots to the views, and never talks to
// a scheduler itself.
package tui

import (
	"context"
	"runtime"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/queuetop/queuetop/model"
	"github.com/queuetop/queuetop/model/diagnose"
	"github.com/queuetop/queuetop/tui/terminal"
	"github.com/queuetop/queuetop/tui/theme"
)

const (
	// A key that comes right after a frame waits for the next. This is the most that Bubble Tea draws.
	framesPerSecond = 120
	// leastThreads lets the system put a key ahead of decoding, indexing and collecting. With one thread
	// for each core, the key waits for Go's own scheduler, 10 ms at a time.
	leastThreads = 4
)

// Cluster is what the monitor needs of a cluster. No method may block.
type Cluster interface {
	// Snapshots delivers the latest snapshot whenever there is a newer one.
	Snapshots() <-chan *model.Snapshot
	// Now is the cluster's clock, against which the data's age is told.
	Now() time.Time
	// Refresh asks for a poll ahead of time.
	Refresh()
	// Inspect asks for one application's requests, which land in a later snapshot.
	Inspect(appID string)
}

// Options are how the monitor starts.
type Options struct {
	Theme     *theme.Theme
	Partition string // empty for all
	Resource  string // as a user names it; empty for each partition's own
	Patience  diagnose.Patience
	// Trace has YARN record its tries at an application, and waits for them. It is nil where none can be asked for.
	Trace func(appID string) (model.Activities, error)
	// CopyToTmux hands text to the tmux that the monitor runs in, if it runs in one.
	CopyToTmux func(text string)
	Clusters   []Destination
	Writer     Writer         // nil unless the user allows writes
	Past       model.Past     // the recording, or what a live monitor remembers
	Playback   model.Playback // nil unless the cluster is a recording
	// Alarm says what is wrong with a recording that is being made, or nothing. It may be nil.
	Alarm func() string
}

// Run shows the monitor on a terminal until the user quits or the context ends.
func Run(ctx context.Context, cluster Cluster, options Options, screen terminal.Screen) error {
	if screen.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) < leastThreads {
		runtime.GOMAXPROCS(leastThreads)
	}
	return screen.Run(ctx, newMonitor(cluster, options), options.Theme.Look, tea.WithFPS(framesPerSecond))
}
