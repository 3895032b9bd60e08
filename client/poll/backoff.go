package poll

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

const longestBackoff = 20 * time.Second

// backoff is the wait after some failures in a row. Jitter keeps a room full of monitors from returning
// together, and a failure that took long, as on an overloaded scheduler, earns a rest at least as long.
func backoff(tick, took time.Duration, failures int) time.Duration {
	ceiling := min(tick<<min(failures-1, 16), max(longestBackoff, tick))
	return max(ceiling/2+rand.N(ceiling/2+1), took)
}

// backOff waits after a failure. No wake-up cuts short a pause that the server asked for.
func (p *Poller) backOff(ctx context.Context, feed model.Feed, took time.Duration, failures int, err error) {
	wait := backoff(p.tick, took, failures)
	// A standby is well and the question is trivial, so the new active is found as soon as there is one.
	if errors.Is(err, transport.ErrNoActive) {
		wait = backoff(p.tick, 0, 1)
	}
	if rejection, ok := errors.AsType[*transport.Rejection](err); ok && rejection.RetryAfter > 0 {
		sleep(ctx, max(wait, rejection.RetryAfter+rand.N(p.tick/2+1)))
		return
	}
	due := time.Now().Add(wait)
	p.rest(ctx, feed, took, func() time.Time { return due })
}

// outlasted is true for a slow failure during which the scheduler answered the info feed, as when a list outlasts the timeout.
func (p *Poller) outlasted(began time.Time, took time.Duration) bool {
	p.lock.Lock()
	defer p.lock.Unlock()
	info := p.budget.feeds[model.InfoFeed]
	return took > stallTime && info.at.Add(-info.latest).After(began)
}

// spare lengthens the rest after several such failures in a row, until the tries are within the promised share.
// The queues, whose success wakes the others, are never left as long. A wake-up ends it.
func (p *Poller) spare(ctx context.Context, feed model.Feed, began time.Time, took time.Duration, inARow int) {
	most := int(1 / promisedShare)
	if feed == model.QueuesFeed {
		most = 4
	}
	due := began.Add(took * time.Duration(min(2*inARow, most)))
	p.rest(ctx, feed, 0, func() time.Time { return due })
}
