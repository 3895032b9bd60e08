package diagnose

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/queuetop/queuetop/model"
)

func yuniKornPolicy() policy {
	queues, users, nodes := []model.Feed{model.QueuesFeed}, []model.Feed{model.UsersFeed}, []model.Feed{model.NodesFeed}
	return policy{
		triesEveryAsk: true, skipsMisfits: true, rehearsed: true,
		rules: []rule{
			noNodesRule(),
			{name: "a stopped queue", feeds: queues, check: checkStopped},
			{name: "the queues' application counts", feeds: queues, check: checkQueueSlots},
			{name: "the user's and group's application counts", feeds: users, check: checkAccountSlots},
			{name: "user and group limits", feeds: users, check: checkAccountQuotas},
			{name: "queue maximums", feeds: queues, check: checkOwnMaximums},
			{name: "the size of a required node", feeds: nodes, check: checkRequiredNodeSize},
			{name: "the size of the nodes", feeds: nodes, sizesOnly: true, check: checkNodeSize},
			{name: "a full cluster", feeds: queues, check: checkYuniKornRoom},
			{name: "placement constraints", feeds: nodes, check: checkRequiredNodeRoom},
			{name: "fragmentation", feeds: nodes, check: checkNodeRoom},
			{name: "reservations", feeds: nodes, check: checkReservedNodes},
			{name: "the nodes' predicates", check: checkPredicates},
			{name: "maximums as large as the partition", feeds: queues, check: checkWholeMaximums},
		},
	}
}

func checkStopped(r request) ([]Block, bool) {
	stopped := func(at, what string) ([]Block, bool) {
		return blocked(Block{Reason: QueueStopped, At: at, Reported: true, detail: func() Detail {
			return Detail{Evidence: what + " is stopped", Remedy: Remedy{Advice: "start it, or submit to another queue"}}
		}})
	}
	if r.Pool.State == "stopped" {
		return stopped(model.RootQueue, "partition "+r.Partition)
	}
	for level := range r.Leaf.Lineage() {
		if level.State == "stopped" {
			return stopped(level.Path, level.Path)
		}
	}
	return pass()
}

// awaitsAdmission is true until an application has been let in, whatever its stateLog says.
func awaitsAdmission(app *model.AppView) bool {
	return strings.EqualFold(cmp.Or(app.ReportedState, app.State), model.StateAccepted) && !app.Used.Any()
}

// isAdmitted is true for an application that does not run yet, but has a place in the queue through a
// placeholder or a reservation.
func isAdmitted(queue *model.QueueView, app *model.AppView) bool {
	return queue != nil && slices.Contains(queue.Admitted, app.ID)
}

func slotsTaken(queue *model.QueueView) model.Maybe[int] {
	return model.Maybe[int]{Value: queue.ActiveApps.Value + len(queue.Admitted), Known: queue.ActiveApps.Known}
}

func checkQueueSlots(r request) ([]Block, bool) {
	if !awaitsAdmission(r.AppView) {
		return pass()
	}
	var limits []slots
	for level := range r.Leaf.Lineage() {
		if level.MaxApps.Value != model.NoLimit && !isAdmitted(level, r.AppView) {
			limits = append(limits, slots{
				Block: Block{At: level.Path}, holding: holding{queue: level}, name: level.Path,
				limit: level.MaxApps, taken: slotsTaken(level),
				change: Change{Setting: "maxapplications", Queue: level.Path},
			})
		}
	}
	return testAll(r, limits)
}

func checkAccountSlots(r request) ([]Block, bool) {
	if !awaitsAdmission(r.AppView) {
		return pass()
	}
	var limits []slots
	for account := range r.Accounts() {
		if account.MaxApps.Value == model.NoLimit {
			continue
		}
		who := nameOf(account)
		limits = append(limits, slots{
			Block: Block{At: account.Queue, Who: who}, holding: holding{account: account}, name: who + " in " + account.Queue,
			limit: account.MaxApps, taken: account.ActiveApps,
			change: Change{Setting: "limits.maxapplications", Queue: account.Queue, Who: entryOf(account)},
		})
	}
	return testAll(r, limits)
}

// checkAccountQuotas tells a user's limit from a group's, for which the scheduler logs the same words.
func checkAccountQuotas(r request) ([]Block, bool) {
	if r.passesAccountQuotas() {
		return pass()
	}
	var quotas []quota
	for account := range r.Accounts() {
		if account.Quota.Known() && account.Quota.Len() == 0 {
			continue
		}
		reason, who := limitOn(account), nameOf(account)
		name := "the limit of " + who + " on " + account.Queue
		if account.Wildcard && account.Kind == model.KindUser {
			name += " (from the * entry)"
		}
		quotas = append(quotas, quota{
			Block: Block{Reason: reason, At: account.Queue, Who: who}, holding: holding{account: account},
			name: name, limit: account.Quota, used: account.Used,
		})
	}
	return testAll(r, quotas)
}

// passesAccountQuotas takes the scheduler's word where it has just turned the ask down for a later check.
// A state dump has only the configured limits, and the scheduler does not count every application against them.
func (r request) passesAccountQuotas() bool {
	fresh := func(note model.AskNote) bool { return r.seenAt().Sub(note.Last).Abs() < time.Second }
	overQuota := func(note model.AskNote) bool { return strings.HasPrefix(note.Message, model.NoteUserQuota) }
	return slices.ContainsFunc(r.ask.Log, fresh) && !slices.ContainsFunc(r.ask.Log, overQuota)
}

// checkOwnMaximums leaves a maximum that is the whole partition to the rule for a full cluster.
func checkOwnMaximums(r request) ([]Block, bool) {
	return checkMaximums(r, func(limit model.Resources) model.Resources {
		return limit.Where(func(a model.Amount) bool { return !r.spansPartition(a) })
	}, usedIn, "")
}

// checkWholeMaximums finds those. They are amounts, not shares, so they would still hold once nodes were added.
func checkWholeMaximums(r request) ([]Block, bool) {
	return checkMaximums(r, func(limit model.Resources) model.Resources {
		return limit.Or(model.Of()).Where(r.spansPartition)
	}, usedIn, ", which more nodes would not raise")
}

// spansPartition is false for a type that no node has, where a maximum is the scheduler's first objection.
func (r request) spansPartition(limit model.Amount) bool {
	total := r.Pool.Total.Get(limit.Resource)
	return total > 0 && limit.Value >= total
}

func usedIn(queue *model.QueueView) model.Resources { return queue.Used }

func limitOn(account *model.UserView) Reason {
	if account.Kind == model.KindGroup {
		return GroupLimit
	}
	return UserLimit
}

func nameOf(account *model.UserView) string { return string(account.Kind) + " " + account.Name }

// entryOf names the entry of the configuration from which an account's limit comes.
func entryOf(account *model.UserView) string {
	if account.Wildcard {
		return string(account.Kind) + " *"
	}
	return nameOf(account)
}
