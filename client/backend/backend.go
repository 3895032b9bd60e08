// Package backend is the contract between the client and the package of each kind of scheduler.
package backend

import (
	"context"
	"io"
	"time"

	"github.com/queuetop/queuetop/client/lenient"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

// Backend turns one scheduler's answers into model records. It keeps each feed's last good data, and
// different feeds may be fetched at the same time.
type Backend interface {
	// Carrier names the feed whose requests deliver this one's data: often the feed itself.
	Carrier(feed model.Feed) model.Feed
	// Supplements names the feeds that the given one needs for its figures to be whole, judging by
	// what has been fetched so far.
	Supplements(feed model.Feed) []model.Feed
	// Overtaken is true when another feed has brought news that this one must be read again to explain.
	Overtaken(feed model.Feed) bool
	// Sweeps is true when a poll of the feed now takes a step, which costs a small part of the whole list.
	Sweeps(feed model.Feed) bool
	// Awaits names the feed whose first poll should end before this one's begins: mostly the feed itself, for none.
	Awaits(feed model.Feed) model.Feed
	// Fetch refreshes a feed that is its own carrier. A failure leaves the earlier data in place.
	Fetch(ctx context.Context, feed model.Feed, job Job) error
	// Inspect refreshes what is known of one application, with its requests.
	Inspect(ctx context.Context, appID string, now time.Time) error
	// Fill sets the snapshot's Info and lists, and marks its partial feeds. Records that have not
	// been fetched anew are the same pointers as before.
	Fill(snapshot *model.Snapshot)
	// Clock is the latest time that the answers mention, which dates a capture.
	Clock() time.Time
}

// Job says how much of a feed to fetch.
type Job struct {
	Now time.Time
	// Whole asks for everything at once, for a report. Otherwise a costly feed takes one step of its sweep.
	Whole bool
	// WithAsks tells a whole fetch of applications that their requests are wanted next, so that one
	// answer can serve both.
	WithAsks bool
	// EndedSince is how far back ended applications are wanted. Zero means all that the scheduler keeps.
	EndedSince time.Time
}

// Get decodes one answer. The read function reports whether the document was of the expected kind, so
// that another service's JSON is an error and never an empty list.
func Get(ctx context.Context, from transport.Getter, request transport.Request, read func(*lenient.Decoder) bool) error {
	return from.Get(ctx, request, func(body io.Reader) error {
		var recognised bool
		if err := lenient.Decode(body, func(d *lenient.Decoder) { recognised = read(d) }); err != nil {
			return err
		}
		if !recognised {
			return transport.ErrWrongShape
		}
		return nil
	})
}
