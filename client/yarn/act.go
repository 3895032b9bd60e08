package yarn

import (
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/queuetop/queuetop/client/lenient"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/model"
)

// A kill is answered before it is done, so the application is watched for a while.
const killPatience, killPause = 10 * time.Second, 200 * time.Millisecond

// beforeFullPaths are the versions whose Capacity Scheduler knows a leaf only by its last name, which is unique there.
var beforeFullPaths = regexp.MustCompile(`^(2|3\.[012])\.`)

// Kill returns a sentence that says what became of the application.
func Kill(ctx context.Context, to transport.Putter, appID string) (string, error) {
	state := property{to: to, appID: appID, name: "state"}
	now, err := state.get(ctx)
	if err != nil {
		return "", refusal("kill", appID, err)
	}
	if hasEnded(strings.ToLower(now)) {
		return fmt.Sprintf("%s had already ended as %s; nothing was sent", appID, strings.ToLower(now)), nil
	}
	if now, err = state.put(ctx, map[string]string{"state": "KILLED", "diagnostics": "Killed with queuetop."}); err != nil {
		return "", uncertain(refusal("kill", appID, err))
	}
	for began := time.Now(); !hasEnded(strings.ToLower(now)) && time.Since(began) < killPatience && ctx.Err() == nil; {
		time.Sleep(killPause)
		if seen, err := state.get(ctx); err == nil {
			now = seen
		}
	}
	switch now = strings.ToLower(now); {
	case now == "killed":
		return appID + " was killed", nil
	case hasEnded(now):
		return fmt.Sprintf("%s ended as %s before the kill took effect", appID, now), nil
	}
	return "", &model.Fault{Cause: fmt.Sprintf("the kill of %s was accepted, but it was last seen %s", appID, now), Remedy: "watch it in the list; it should end soon"}
}

// Move returns a sentence that names the queue in which the scheduler says that the application now is.
func Move(ctx context.Context, to transport.Putter, info model.Info, appID, target string) (string, error) {
	queue := property{to: to, appID: appID, name: "queue"}
	before, err := queue.get(ctx)
	if err != nil {
		return "", refusal("move", appID, err)
	}
	name := target
	if info.Scheduler == model.Capacity && beforeFullPaths.MatchString(info.Version) {
		name = target[strings.LastIndexByte(target, '.')+1:]
	}
	after, err := queue.put(ctx, map[string]string{"queue": name})
	switch {
	case err != nil:
		return "", uncertain(refusal("move", appID, err))
	case after != target && !strings.HasSuffix(target, "."+after):
		return "", &model.Fault{Cause: fmt.Sprintf("the scheduler has %s in %s, not in %s", appID, after, target), Remedy: "look at the queue placement rules, and at the ResourceManager's log"}
	case after == before:
		return fmt.Sprintf("%s is in %s", appID, target), nil
	}
	return fmt.Sprintf("%s was moved from %s to %s", appID, before, after), nil
}

// property is a part of an application that can be read and set, as an object with that one key.
type property struct {
	to          transport.Putter
	appID, name string
}

func (p property) request() transport.Request {
	return transport.Request{Path: "cluster/apps/" + url.PathEscape(p.appID) + "/" + p.name}
}

func (p property) into(value *string) func(io.Reader) error {
	return func(body io.Reader) error {
		var read func(*lenient.Decoder)
		read = func(d *lenient.Decoder) {
			for key := range d.Fields() {
				switch string(key) {
				case p.name:
					*value = d.String()
				case "app" + p.name:
					read(d)
				}
			}
		}
		if err := lenient.Decode(body, read); err != nil || *value != "" {
			return err
		}
		return transport.ErrWrongShape
	}
}

func (p property) get(ctx context.Context) (value string, err error) {
	err = p.to.Get(ctx, p.request(), p.into(&value))
	return value, err
}

func (p property) put(ctx context.Context, fields map[string]string) (value string, err error) {
	body, err := json.Marshal(fields)
	if err == nil {
		err = p.to.Put(ctx, p.request(), body, p.into(&value))
	}
	return value, err
}

// refusal puts the scheduler's own reason first.
func refusal(verb, appID string, err error) error {
	rejection, ok := errors.AsType[*transport.Rejection](err)
	if !ok || rejection.Message == "" || errors.Is(err, transport.ErrUnauthorized) || errors.Is(err, transport.ErrUnreachable) {
		return err
	}
	fault := &model.Fault{Cause: fmt.Sprintf("the scheduler did not %s %s: %s", verb, appID, rejection.Message)}
	switch {
	case rejection.Status == http.StatusForbidden:
		fault.Remedy = "log in as its owner, or as an administrator of its queue"
	case rejection.Status == http.StatusNotFound:
		fault.Remedy = "it has left the ResourceManager's memory, or a failover lost it"
	case rejection.Message == "UndeclaredThrowableException":
		// Before Hadoop 3.5 the reason is lost on its way to the web server.
		fault.Cause = fmt.Sprintf("the scheduler did not %s %s, and gave no reason", verb, appID)
		fault.Remedy = "the ResourceManager's log has it; a move fails if the queue is stopped or full, lacks the application's node labels, or is FIFO's"
	}
	return fault
}

// uncertain warns that a request without a sound answer may still have been carried out.
func uncertain(err error) error {
	if !errors.Is(err, transport.ErrUnreachable) && !errors.Is(err, transport.ErrWrongShape) {
		return err
	}
	return &model.Fault{Cause: "it is not known whether that was done: " + model.AsFault(err).Cause, Remedy: "look at the application before you try again", Err: err}
}
