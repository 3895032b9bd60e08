//go:build linux

package main

import (
	"time"

	"github.com/queuetop/queuetop/lab/yarnlab"
	"github.com/queuetop/queuetop/lab/yunilab"
	"github.com/queuetop/queuetop/tui/termtest"
)

// strain watches each real scheduler at ten times the usual size. They take turns, as either keeps a core busy.
func (b *bench) strain(s *scope) {
	watch := func(s *scope, name, url string, change func(screen)) {
		through := startRelay(s, url)
		monitor := b.onApps(s, through.url, factor*usualApps)
		note(name+": launch to the application list", "%s", duration(time.Since(monitor.began)))
		change(monitor)
		s.sleep(time.Until(monitor.began.Add(b.span)))
		cost := monitor.cost()
		note(name+": the monitor", "%s", cost)
		reportLoad(name, through, cost.wall, nil)
	}
	s.inner(func(s *scope) {
		rm := startYARN(s, must(yarnlab.Parse(shape("yarn", "tenfold", 0))), "-Xmx10g")
		watch(s, "YARN tenfold", rm.URL, func(screen) { whileChurning(s, rm, func() { s.sleep(b.span / 2) }) })
	})
	s.inner(func(s *scope) {
		cluster := startYuniKorn(s, must(yunilab.Parse(shape("yunikorn", "tenfold", 0))))
		watch(s, "YuniKorn tenfold", cluster.URL, func(monitor screen) {
			monitor.Send("/late-", termtest.Enter)
			newWaits(s, cluster, monitor, b.span/2, atMaximum, tooLarge).report("YuniKorn tenfold", 0)
		})
	})
}
