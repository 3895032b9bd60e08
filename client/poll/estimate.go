package poll

import "time"

// An answer that takes over stallTime, and stallFactor times as long as the one before, was held up by a stall.
const (
	stallTime   = time.Second
	stallFactor = 4
)

// estimate judges by a feed's answers what its next will cost.
type estimate struct {
	cost    float64 // in seconds
	answers int     // that count
	latest  time.Duration
	before  time.Duration
	at      time.Time // of the latest answer

	stallsUntil time.Time // another stall before then is a habit
	habitUntil  time.Time
}

// excuses notes an answer's time, and is true for a lone stall, which says nothing of the cost and
// would hide a death for minutes. A second slow answer does count, as do stalls that keep coming.
func (e *estimate) excuses(now time.Time, took time.Duration) bool {
	e.before, e.latest, e.at = e.latest, took, now
	if e.before == 0 || took <= max(stallTime, stallFactor*e.before) {
		return false
	}
	lone := !now.Before(e.stallsUntil)
	if e.stallsUntil = now.Add(promiseSpan); !lone {
		e.habitUntil = e.stallsUntil
	}
	return lone
}

// learn returns how much of an answer belongs to the start: all of the first, and what the second took beyond the guess.
// An erratic feed's answers take next to nothing, or long, by turns. Paid says that savings or credit cover the answer.
func (e *estimate) learn(seconds float64, erratic, paid bool) (opening float64) {
	stalling := e.at.Before(e.habitUntil)
	switch e.answers++; {
	case e.answers == 1:
		// The first answers are cold, and made all at once.
		e.cost, opening = seconds/2, seconds
	case e.answers == 2 && !erratic:
		// One that is slower even than the first needs a third to confirm it.
		e.cost, opening = min(seconds, max(e.before, stallTime).Seconds()), max(seconds-e.cost, 0)
	case seconds < e.cost && (erratic || stalling) && !paid:
		// Cheap answers between costly ones must not hide those.
	case seconds < e.cost, paid:
		// One pause of the scheduler's garbage collector should not age every feed. The cost moves as fast
		// down as up, or uneven answers would be undercharged, unless the scheduler has plainly recovered.
		if e.cost += (seconds - e.cost) / 4; !erratic {
			e.cost = min(e.cost, 2*seconds)
		}
	default:
		e.cost = seconds
	}
	return opening
}

// discount takes a wait that every request had out of the cost, which is then a guess again.
func (e *estimate) discount(wait time.Duration) {
	e.cost, e.answers = min(e.cost, max(e.latest-wait, 0).Seconds()), min(e.answers, 1)
}
