package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/queuetop/queuetop/client"
	"github.com/queuetop/queuetop/cmd/report"
	"github.com/queuetop/queuetop/model"
	"github.com/queuetop/queuetop/model/column"
	"github.com/queuetop/queuetop/model/diagnose"
	"github.com/queuetop/queuetop/model/history"
)

// endedLookback is how far back why looks for a named application that is no longer live.
const endedLookback = 24 * time.Hour

func (a *app) whyCommand() *cobra.Command {
	r := &reading{}
	var wanted string
	// Only a recording knows what came before a wait.
	past := sync.OnceValue(func() *history.History {
		if a.recording == nil {
			return nil
		}
		return history.Around(a.recording, r.waitsOf(wanted))
	})
	why := listing[*diagnose.Explanation]{
		reading: r, use: "why [APP]", summary: "Say why applications wait; APP is an ID, a unique ending of one, or a name",
		table: column.Waits().With(column.Changed(past)),
		rows:  func() []*diagnose.Explanation { return r.waitsOf(wanted) },
		resample: func(ctx context.Context, source *client.Source) *model.Snapshot {
			switch {
			case wanted != "" && len(matchApps(r.Apps, wanted)) == 0:
				return source.Load(ctx, client.Wants{Feeds: []model.Feed{model.EndedFeed}, EndedWithin: endedLookback})
			case r.diagnosis().Outdated():
				source.Load(ctx, limitsAgain())
			}
			explained := map[string]bool{}
			for _, e := range r.waitsOf(wanted) {
				explained[e.App.ID] = true
			}
			a.dateWaits(ctx, source, r, func(app *model.App) bool { return explained[app.ID] })
			return source.Snapshot()
		},
	}
	command, flags := why.declare()
	command.Args = cobra.MaximumNArgs(1)
	command.RunE = func(command *cobra.Command, args []string) error {
		wanted = strings.Join(args, "")
		printed, err := why.read(command.Context(), a, *flags)
		if err != nil {
			return err
		}
		if wanted == "" {
			a.noteHidden(r)
		} else if err := a.noteNotWaiting(r, wanted); err != nil {
			return err
		}
		if slices.ContainsFunc(printed.Columns, readsDetail) {
			if err := r.diagnosis().Prepare(command.Context(), printed.Rows); err != nil {
				return err
			}
		}
		switch {
		case flags.format != report.Table || len(flags.columns) > 0:
		case wanted != "":
			return a.printExplanations(printed.Rows, past())
		case len(printed.Rows) == 0:
			a.note("no application is waiting")
			return nil
		}
		return printed.Write(a.Stdout, flags.format)
	}
	return command
}

func readsDetail(c column.Column[*diagnose.Explanation]) bool {
	return slices.Contains([]string{"holders", "remedy", "changes", "next"}, c.Key)
}

// limitsAgain rereads what a request is held against, for one that came after the first reading.
func limitsAgain() client.Wants {
	return client.Wants{Feeds: []model.Feed{model.QueuesFeed, model.UsersFeed, model.NodesFeed}, Bare: true, Again: true}
}

// waitsOf gives each application one explanation, also when it waits in several partitions.
func (r *reading) waitsOf(wanted string) (waits []*diagnose.Explanation) {
	apps := r.Apps
	if wanted != "" {
		apps = matchApps(apps, wanted)
	}
	for _, app := range r.scope.apps(apps) {
		if e := r.diagnosis().For(app); e != nil {
			waits = append(waits, e)
		}
	}
	return slices.CompactFunc(waits, func(a, b *diagnose.Explanation) bool { return a.App.ID == b.App.ID && a.App.ID != "" })
}

// matchApps tries an ID, then a name, which several may share, then the ending of an ID.
func matchApps(apps []*model.AppView, wanted string) []*model.AppView {
	for _, matches := range [...]func(*model.AppView) bool{
		func(app *model.AppView) bool { return app.ID == wanted },
		func(app *model.AppView) bool { return strings.EqualFold(app.Name, wanted) },
		func(app *model.AppView) bool { return strings.HasSuffix(app.ID, wanted) },
	} {
		if found := column.Where(apps, matches); len(found) > 0 {
			return found
		}
	}
	return nil
}

// noteHidden keeps an empty list from passing for a cluster in which nothing waits.
func (a *app) noteHidden(r *reading) {
	if hidden := r.hiddenNote(); hidden != "" {
		a.note("%s", hidden)
	}
}

// hiddenNote is empty when every application in the scope can be seen.
func (r *reading) hiddenNote() string {
	hidden := column.Where(r.scope.apps(r.Apps), func(app *model.AppView) bool { return app.Hidden })
	if len(hidden) == 0 {
		return ""
	}
	return fmt.Sprintf("ACLs hide whether %d of the applications wait; log in as their owner or as a queue administrator", len(hidden))
}

// noteNotWaiting says what became of a named application that has no explanation: a late job has
// often died.
func (a *app) noteNotWaiting(r *reading, wanted string) error {
	found := matchApps(r.Apps, wanted)
	if len(found) == 0 {
		found = matchApps(r.Ended, wanted)
	}
	found = slices.CompactFunc(found, func(a, b *model.AppView) bool { return a.ID == b.ID })
	switch {
	case len(found) == 0:
		return &model.Fault{Cause: fmt.Sprintf("no live or recent application is called %q", wanted), Remedy: similarApps(r, wanted)}
	case len(found) > 1 && !strings.EqualFold(found[0].Name, wanted):
		return misuse(fmt.Sprintf("%d applications' IDs end in %q, such as %s and %s", len(found), wanted, found[0].ID, found[1].ID), "give more of the ID")
	case len(r.waitsOf(wanted)) > 0:
		return nil
	}
	for _, app := range found {
		a.note("%s", diagnose.NoWait(app))
	}
	return nil
}

// similarApps offers the names that contain a word, those of waiting applications first.
func similarApps(r *reading, word string) string {
	const most = 5
	var names []string
	for _, app := range slices.Concat(column.Where(r.Apps, (*model.AppView).Waiting), r.Apps, r.Ended) {
		name := cmp.Or(app.Name, app.ID)
		if len(names) < most && strings.Contains(strings.ToLower(name), strings.ToLower(word)) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	search := "search with: queuetop apps --finished 7d --filter WORD"
	if len(names) == 0 {
		return search
	}
	return "try " + strings.Join(names, ", ") + "; or " + search
}

func (a *app) printExplanations(waits []*diagnose.Explanation, past *history.History) error {
	texts := make([]string, len(waits))
	for i, e := range waits {
		texts[i] = e.Text(past.Preceding(e))
	}
	_, err := fmt.Fprint(a.Stdout, strings.Join(texts, "\n"))
	return err
}
