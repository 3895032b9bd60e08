package client

import (
	"context"
	"errors"
	"fmt"

	"github.com/queuetop/queuetop/client/backend"
	"github.com/queuetop/queuetop/client/transport"
	"github.com/queuetop/queuetop/client/yarn"
	"github.com/queuetop/queuetop/client/yunikorn"
	"github.com/queuetop/queuetop/model"
)

type detector func(context.Context, transport.Getter) (backend.Backend, error)

// probe asks a server each scheduler's cheapest question.
func probe(ctx context.Context, from transport.Getter) (backend.Backend, error) {
	asYARN := yarn.Probe(ctx, from)
	if asYARN == nil {
		return yarn.New(from), nil
	}
	if !somethingElse(asYARN) {
		return nil, asYARN
	}
	found, asYuniKorn := probeYuniKorn(ctx, from)
	switch {
	case asYuniKorn == nil:
		return found, nil
	case !somethingElse(asYuniKorn):
		return nil, asYuniKorn
	case errors.Is(asYARN, transport.ErrNotFound) && !errors.Is(asYuniKorn, transport.ErrNotFound):
		asYARN = asYuniKorn
	}
	return nil, &model.Fault{
		Cause:  fmt.Sprintf("%s is neither YARN nor YuniKorn: %s", from.Address(), model.AsFault(asYARN).Cause),
		Remedy: model.AsFault(asYARN).Remedy,
		Err:    asYARN,
	}
}

// probeYuniKorn returns the backend that asked, as the answer has told it the cluster's size.
func probeYuniKorn(ctx context.Context, from transport.Getter) (backend.Backend, error) {
	found := yunikorn.New(from)
	if err := found.Probe(ctx); err != nil {
		return nil, err
	}
	return found, nil
}

// somethingElse is true when a server answered, but not as the scheduler that was asked for.
func somethingElse(err error) bool {
	return errors.Is(err, transport.ErrNotFound) || errors.Is(err, transport.ErrWrongShape)
}

func known[B backend.Backend](open func(transport.Getter) B) detector {
	return func(_ context.Context, from transport.Getter) (backend.Backend, error) { return open(from), nil }
}
