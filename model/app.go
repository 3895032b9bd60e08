package model

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// States that the code tells apart. Any other is the scheduler's own word, in lower case.
const (
	StateUnknown  = "unknown"
	StateAccepted = "accepted"
	StateRunning  = "running"
)

// App is one application in one partition. A YARN application that holds or asks for resources
// under several labels has a record for each, so that applications add up to their queue.
type App struct {
	ID        string
	Name      string
	Type      string
	Tags      string
	User      string
	Groups    []string // that the user belongs to
	Group     string   // whose limit the application is charged to
	Queue     string   // the full path, or the scheduler's own text when that cannot be resolved
	Partition string
	Secondary bool // another record of this application holds its ApplicationMaster
	Hidden    bool // an ACL withholds its times and amounts

	State         string
	ReportedState string // as the scheduler spelt it
	Outcome       string // YARN's final status, in lower case, once there is one
	Message       string // diagnostics, or why it was rejected
	Priority      Maybe[int]
	Progress      Maybe[float64] // percent, as the application claims
	URL           string

	Submitted time.Time
	Finished  time.Time
	History   []Transition

	Used       Resources // with Reserved
	Reserved   Resources // YARN's reservations, or YuniKorn's placeholders
	Pending    Resources
	AMUsed     Resources
	Containers Maybe[int]
	NeedsAM    bool // accepted by YARN, and its ApplicationMaster has no container yet

	Asks   []Ask     // unmet requests; may lag behind Pending
	AsksAt time.Time // when Asks were fetched, if apart from the rest of the record
	// WaitingSince is when the application last gained a container or began to ask, as far as is known.
	WaitingSince time.Time

	Namespace    string
	Pods         []string // the first few
	TaskGroups   []TaskGroup
	ReservesNode bool
	BackoffUntil time.Time
}

// Transition is an application's entry into a state.
type Transition struct {
	State string
	At    time.Time
}

// Ask is a request for Count like containers that have not been placed.
type Ask struct {
	Size     Resources
	Count    int64
	Priority int
	Since    time.Time // YARN does not say

	Places     []string // it accepts only these nodes or racks
	Constraint string   // a YARN placement constraint

	Pod          string // the first of them
	TaskGroup    string
	Placeholder  bool
	Preempting   bool
	Reservations []string  // the keys of those that hold a node
	Log          []AskNote // why the scheduler passed it over
}

// AskNote is one of the scheduler's messages about an ask.
type AskNote struct {
	Message string
	Last    time.Time
}

// What YuniKorn logs for a user's or group's limit, and for a queue's maximum or a full cluster.
const (
	NoteUserQuota  = "Not enough user quota"
	NoteQueueQuota = "Not enough queue quota"
)

// OverQuota is true when the scheduler turned the ask down before it looked at any node.
func (n AskNote) OverQuota() bool {
	return strings.HasPrefix(n.Message, NoteUserQuota) || strings.HasPrefix(n.Message, NoteQueueQuota)
}

// TaskGroup is one part of a YuniKorn gang.
type TaskGroup struct {
	Name        string
	Size        Resources // of each placeholder
	PodSize     Resources // per type, the largest of the real pods, placed or not; zero with none
	Count       int       // asked for
	Placed      int       // placeholders that hold a node now
	Replaced    int
	TimedOut    int
	FirstPlaced time.Time
}

// Waiting is true when the application has an unmet request.
func (a *App) Waiting() bool { return a.NeedsAM || a.Pending.Any() }

// Failed is true when the application failed, was killed or was rejected.
func (a *App) Failed() bool {
	words := []string{"failed", "failing", "killed", "rejected"}
	return slices.Contains(words, a.State) || slices.Contains(words, a.Outcome)
}

// CompareApps orders applications by ID, then partition.
func CompareApps(a, b *App) int {
	if order := CompareNatural(a.ID, b.ID); order != 0 {
		return order
	}
	return cmp.Compare(a.Partition, b.Partition)
}
