//go:build linux

package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/queuetop/queuetop/lab/yunilab"
	"github.com/queuetop/queuetop/tui/termtest"
)

// waitKind is an ask that the usual YuniKorn scenario holds up for one reason.
type waitKind struct {
	reason, parent string
	gibibytes      int64
}

// The queues alone explain a maximum, and the nodes' sizes an ask that is too large. Fragmentation needs a fresh
// list of nodes.
func waitKinds() (atMaximum, tooLarge, fragmented waitKind) {
	return waitKind{"queue-max", "root.research", 4}, waitKind{"ask-too-large", "root.org-1", 512}, waitKind{"fragmented", "root.org-2", 128}
}

// waitDelays are the times, by reason, from a submission until its row has that reason.
type waitDelays map[string][]time.Duration

// newWaits submits the kinds in turn for a span, about one in 5 s.
func newWaits(s *scope, cluster *yunilab.Cluster, monitor screen, prefix string, span time.Duration, kinds ...waitKind) waitDelays {
	const clearLine = "\x15"
	monitor.Send("/", clearLine, prefix, termtest.Enter)
	type wait struct {
		id, reason string
		submitted  time.Time
	}
	var open []wait
	delays, began := waitDelays{}, time.Now()
	for number, next := 0, began; next.Sub(began) < span || len(open) > 0; s.sleep(50 * time.Millisecond) {
		if time.Now().After(next) && next.Sub(began) < span {
			kind := kinds[number%len(kinds)]
			w := wait{fmt.Sprintf("%s%03d", prefix, number), kind.reason, time.Now()}
			must(cluster.AddApps(yunilab.App{
				ID: w.id, Queue: fmt.Sprintf("%s.team-%d", kind.parent, 1+number%19), User: "ana", Groups: []string{"staff"},
				Asks: []yunilab.Ask{{Size: yunilab.Resources{yunilab.Memory: kind.gibibytes * yunilab.GiB}}},
			}))
			open, number, next = append(open, w), number+1, next.Add(2*tick+rand.N(tick))
		}
		rows := strings.Split(monitor.Screen(), "\n")
		open = slices.DeleteFunc(open, func(w wait) bool {
			delay := time.Since(w.submitted)
			explained := slices.ContainsFunc(rows, func(row string) bool { return strings.Contains(row, w.id) && strings.Contains(row, w.reason) })
			// One that is never explained counts with the time after which we give up.
			if explained || delay > time.Minute {
				delays[w.reason] = append(delays[w.reason], delay)
				return true
			}
			return false
		})
	}
	return delays
}

func (d waitDelays) report(mix string) {
	const limit = 3 * tick
	for _, reason := range slices.Sorted(maps.Keys(d)) {
		all := d[reason]
		figure("YuniKorn: new wait to "+reason+", "+mix, fmt.Sprintf("median %s, slowest %s, of %d", duration(median(all)), duration(slices.Max(all)), len(all)),
			"<= "+duration(limit), slices.Max(all) <= limit)
	}
}
