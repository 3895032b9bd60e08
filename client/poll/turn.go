package poll

import (
	"context"
	"sync"
	"time"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/model"
)

func (p *Poller) follow(ctx context.Context, feed model.Feed) {
	if first := p.source.Awaits(feed); first != feed {
		select {
		case <-ctx.Done():
		case <-p.tried[first]:
		}
	}
	markTried := sync.OnceFunc(func() { close(p.tried[feed]) })
	var turn time.Time // to which the latest fetch is charged
	for failures, timeouts, early := 0, 0, false; ctx.Err() == nil; {
		began := time.Now()
		took, err := p.fetch(ctx, feed)
		markTried()
		if timeouts++; err == nil || !p.outlasted(began, took) {
			timeouts = 0
		}
		if err != nil {
			failures, early = failures+1, false
			p.backOff(ctx, feed, took, failures, err)
			p.spare(ctx, feed, began, took, timeouts)
			continue
		}
		// One feed's recovery is most likely everyone's.
		if failures > 0 && feed == model.QueuesFeed {
			p.Refresh()
		}
		if turn = turn.Add(p.intervals()[feed]); !early || turn.Before(began) {
			turn = began
		}
		failures, early = 0, p.awaitTurn(ctx, feed, turn, took)
	}
}

func (p *Poller) fetch(ctx context.Context, feed model.Feed) (time.Duration, error) {
	if p.source.Carrier(feed) != feed {
		return 0, nil
	}
	began, stepped := time.Now(), p.source.Sweeps(feed)
	err := p.source.Fetch(ctx, feed, backend.Job{EndedSince: began.Add(-EndedWindow)})
	took, opensSweep := time.Since(began), !stepped && p.source.Sweeps(feed)
	p.lock.Lock()
	switch {
	case err != nil:
	case opensSweep:
		p.budget.openSweep(feed, took)
	default:
		p.budget.spend(time.Now(), feed, took)
	}
	p.promised[feed] = p.budget.intervals()[feed]
	p.lock.Unlock()
	for _, replan := range p.replan {
		signal(replan)
	}
	signal(p.changed)
	return took, err
}

// awaitTurn waits until one interval after the last turn. A feed that another has overtaken takes that
// turn early, and says so: the turn after stays put, so the scheduler is asked no more often.
func (p *Poller) awaitTurn(ctx context.Context, feed model.Feed, last time.Time, took time.Duration) (early bool) {
	p.rest(ctx, feed, took, func() time.Time {
		next := last.Add(p.intervals()[feed])
		if early = time.Now().Before(next) && p.source.Overtaken(feed) && p.mayBorrow(feed); early {
			return last
		}
		return next
	})
	return early && !time.Now().Before(last)
}

// rest waits until a time, which any other feed's fetch can change. A wake-up shortens the wait, but
// only so far that a held key cannot burden the scheduler.
func (p *Poller) rest(ctx context.Context, feed model.Feed, took time.Duration, until func() time.Time) {
	rested := time.Now().Add(shortestRest(took))
	for due := until(); time.Now().Before(due); due = until() {
		wake := p.wake[feed]
		if time.Now().Before(rested) {
			due, wake = model.Earlier(due, rested), nil
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Until(due)):
		case <-p.replan[feed]:
		case <-wake:
			if p.mayHurry(took) {
				return
			}
		}
	}
}

func (p *Poller) mayBorrow(feed model.Feed) bool {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.budget.mayBorrow(time.Now(), feed)
}

func (p *Poller) mayHurry(cost time.Duration) bool {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.budget.mayHurry(time.Now(), cost)
}

func shortestRest(took time.Duration) time.Duration { return max(10*took, 250*time.Millisecond) }
