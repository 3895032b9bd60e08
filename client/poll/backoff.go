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

// spare lengthens the rest of a feed that keeps failing slowly while the scheduler answers others, as a list does
// that outlasts the timeout, until it is within the promised share. A wake-up ends it.
func (p *Poller) spare(ctx context.Context, feed model.Feed, began time.Time, took time.Duration, failures int) {
	p.lock.Lock()
	alive := p.budget.feeds[model.InfoFeed].at.After(began)
	p.lock.Unlock()
	if alive && failures > 1 && took > stallTime {
		due := began.Add(took * time.Duration(min(2*failures, int(1/promisedShare))))
		p.rest(ctx, feed, 0, func() time.Time { return due })
	}
}
