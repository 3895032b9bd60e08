package diagnose

import (
	"strings"

	"github.com/queuetop/queuetop/model"
)

// The fixed parts of YARN's messages that rules go by. Each must also be listed in Gist.
const (
	phraseAwaitsAMContainer = "waiting for AM container"
	phraseUnmanagedAM       = "unmanaged"
	phraseClusterIsEmpty    = "cluster resource is empty"
	phraseActivated         = "is Activated"
	phraseProposed          = "has assigned a container" // even if the scheduler then rejected its proposal
	phraseNotActivated      = "not yet activated"
	phraseOverAMLimit       = "AM resource limit exceeded"
	phraseQueueAMLimit      = "Queue's AM resource limit"
	phraseUserAMLimit       = "User's AM resource limit"
	phraseUserAtCapacity    = "User capacity has reached"
	phraseTooManyRunnable   = "maximum limit of runnable applications"
	phraseAboutTheUser      = "The user "
	phraseOverAvailable     = "exceeds the available resources"
	phraseOverQueue         = "exceeds current queue"
	phraseOverAMShare       = "exceeds maximum AM resource allowed"
	phraseLittleDiskLeft    = "usable space is below"
	phraseMuchDiskUsed      = "used space above threshold"
)

// coreNotes are how the messages of YuniKorn's core about an ask begin.
func coreNotes() []string {
	return []string{model.NoteUserQuota, model.NoteQueueQuota, "Preemption ", "Victims ", "No fit on required node"}
}

// Gist leaves of a scheduler's message only the phrases that rules go by, so that it gives the same
// diagnosis and names nobody. It is empty when the message has none.
func Gist(message string) string {
	for _, start := range coreNotes() {
		if strings.HasPrefix(message, start) {
			return strings.TrimSpace(start) + " …"
		}
	}
	var found []string
	for _, phrase := range [...]string{
		phraseAwaitsAMContainer, phraseUnmanagedAM, phraseClusterIsEmpty, phraseActivated, phraseProposed,
		phraseNotActivated, phraseOverAMLimit, phraseQueueAMLimit, phraseUserAMLimit,
		phraseUserAtCapacity, phraseTooManyRunnable, phraseAboutTheUser, phraseOverAvailable,
		phraseOverQueue, phraseOverAMShare, phraseLittleDiskLeft, phraseMuchDiskUsed,
	} {
		if strings.Contains(message, phrase) {
			found = append(found, strings.TrimSpace(phrase)+" …")
		}
	}
	return strings.Join(found, " ")
}
