package view

import (
	"slices"

	"github.com/queuetop/queuetop/model"
	"github.com/queuetop/queuetop/model/column"
	"github.com/queuetop/queuetop/tui/theme"
	"github.com/queuetop/queuetop/tui/widget"
)

type userRow = *model.UserView

// Users lists each user's and group's standing in each queue.
type Users struct {
	list[userRow]
	title string
}

// NewUsers lists them all, largest first.
func NewUsers() *Users {
	return newUsers("Users", func(scene Scene, u userRow) bool { return scene.covers(u.Partition) })
}

func newUsersIn(q queueRow) *Users {
	partition, path := q.Partition, q.Path
	return newUsers("users in "+path, func(_ Scene, u userRow) bool { return u.Partition == partition && model.InSubtree(u.Queue, path) })
}

func newUsers(title string, belongs func(Scene, userRow) bool) *Users {
	return &Users{title: title, list: list[userRow]{
		noun: "active users", feed: model.UsersFeed,
		id: userID,
		query: query[userRow]{table: fixed(column.Users()), sortKey: "used", descending: true, fields: userFields, source: func(scene Scene) []userRow {
			return withoutRepeats(column.Where(scene.Index.Users, func(u userRow) bool { return belongs(scene, u) }))
		}},
	}}
}

func userID(u userRow) rowID { return rowID{u.Partition, u.Queue, string(u.Kind), u.Name} }

// withoutRepeats drops a parent's row that has no limit, and only the work of one child's. YuniKorn
// has a row for every level, which would list each user several times over.
func withoutRepeats(users []userRow) []userRow {
	repeats := map[userRow]bool{}
	for _, child := range users {
		if u := child.Above; u != nil && len(child.Apps) == len(u.Apps) && child.Used.Equal(u.Used) && u.Quota.Equal(model.Of()) && u.MaxApps == model.Some(model.NoLimit) {
			repeats[u] = true
		}
	}
	return column.Where(users, func(u userRow) bool { return !repeats[u] })
}

// Title implements View.
func (v *Users) Title() string { return v.title }

// Actions implements View.
func (v *Users) Actions() []Action {
	return v.actions(Action{Keys: descend(), Help: "list the user's applications in that queue", Hint: "apps", Do: v.onSelected(func(host Host, u userRow) {
		host.Open(newAppsOf(u))
	})}, whyAction("explain the user's longest wait in that queue", v.onSelected(func(host Host, u userRow) {
		explainLongest(host, host.Scene().Diagnosis.longestOf(u.Apps), "for "+u.Name+" in "+u.Queue)
	})))
}

func userFields(scene Scene) []field[userRow] {
	type f = field[userRow]
	return slices.Concat([]f{
		{key: "name", min: 10, legible: 20, cell: userLabel},
		pathField(widget.Always, func(u userRow) string { return u.Queue }),
	}, partitionField[userRow](scene, widget.High), usedFields[userRow](scene, widget.Always), []f{
		{key: "limit"},
		{key: "ceiling", need: widget.Spare, sparse: true},
		{key: "pctOfLimit", title: "OF LIMIT", need: widget.Low, min: 8, max: 50, bar: gauge[userRow]},
		{key: "pctOfLimit", need: widget.High, tone: pressure[userRow]},
		{key: "pctOfCluster", need: widget.Spare},
		{key: "amUsed", need: widget.High},
		{key: "amLimit", need: widget.High},
		{key: "headroom"},
		{key: "pending", need: widget.Medium, tone: always[userRow](theme.Warning)},
		{key: "running", need: widget.Medium},
		{key: "waiting", need: widget.High, tone: always[userRow](theme.Warning)},
		{key: "heldApps", need: widget.Spare, sparse: true, tone: always[userRow](theme.Warning)},
	}, otherTypeFields[userRow](scene, widget.Spare, "used", "limit"))
}

func userLabel(u userRow) widget.Line {
	if u.Kind == model.KindGroup {
		return widget.Concat(muted("group "), plain(u.Name))
	}
	return plain(u.Name)
}
