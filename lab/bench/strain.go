//go:build linux

package main

import (
	"time"

	"github.com/queuetop/queuetop/lab/yarnlab"
	"github.com/queuetop/queuetop/lab/yunilab"
)

// strain watches real schedulers at other sizes than the usual. The largest take turns, as either keeps a core busy.
func (b *bench) strain(s *scope) {
	yarn := func(s *scope, name string, size int) *yarnlab.Cluster {
		return startYARN(s, must(yarnlab.Parse(shape("yarn", name, size))), "-Xmx10g")
	}
	yunikorn := func(s *scope, name string, size int) string {
		return startYuniKorn(s, must(yunilab.Parse(shape("yunikorn", name, size)))).URL
	}
	s.inner(func(s *scope) {
		const tiny = 30
		b.watchAll(s, func() {},
			target{"YARN tiny", yarn(s, "tiny", tiny).URL, tiny}, target{"YARN waiting", yarn(s, "waiting", usualApps).URL, usualApps},
			target{"YuniKorn tiny", yunikorn(s, "tiny", tiny), tiny}, target{"YuniKorn waiting", yunikorn(s, "waiting", usualApps), usualApps})
	})
	s.inner(func(s *scope) {
		rm := yarn(s, "tenfold", 0)
		churn := func() { whileChurning(s, rm, func() { s.sleep(b.span / 2) }) }
		b.watchAll(s, churn, target{"YARN tenfold, changing", rm.URL, factor * usualApps})
	})
	s.inner(func(s *scope) {
		// It stays as it is, since the lab takes many seconds over each change at this size.
		b.watchAll(s, func() {}, target{"YuniKorn tenfold", yunikorn(s, "tenfold", 0), factor * usualApps})
	})
}

type target struct {
	name, url string
	apps      int
}

// watchAll gives each target a monitor for the span. Nothing changes in them but what meanwhile does.
func (b *bench) watchAll(s *scope, meanwhile func(), targets ...target) {
	relays, monitors := make([]*relay, len(targets)), make([]screen, len(targets))
	for i, t := range targets {
		relays[i] = startRelay(s, t.url)
		monitors[i] = b.onApps(s, relays[i].url, t.apps)
		note(t.name+": launch to the list", "%s", duration(time.Since(monitors[i].began)))
	}
	meanwhile()
	for i, t := range targets {
		s.sleep(time.Until(monitors[i].began.Add(b.span)))
		cost := monitors[i].cost()
		note(t.name+": the monitor", "%s", cost)
		reportLoad(t.name, relays[i], cost.wall, nil)
	}
}
