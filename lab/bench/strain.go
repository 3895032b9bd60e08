//go:build linux

package main

import (
	"time"

	"github.com/queuetop/queuetop/lab/yarnlab"
	"github.com/queuetop/queuetop/lab/yunilab"
)

// strain watches each real scheduler at ten times the usual size. They take turns, as either keeps a core busy.
func (b *bench) strain(s *scope) {
	s.inner(func(s *scope) {
		rm := startYARN(s, must(yarnlab.Parse(shape("yarn", "tenfold", 0))), "-Xmx10g")
		b.watchAlone(s, "YARN tenfold", rm.URL, func() { whileChurning(s, rm, func() { s.sleep(b.span / 2) }) })
	})
	s.inner(func(s *scope) {
		// It stays as it is, since the lab takes many seconds over each change at this size.
		cluster := startYuniKorn(s, must(yunilab.Parse(shape("yunikorn", "tenfold", 0))))
		b.watchAlone(s, "YuniKorn tenfold", cluster.URL, func() {})
	})
}

func (b *bench) watchAlone(s *scope, name, url string, meanwhile func()) {
	through := startRelay(s, url)
	monitor := b.onApps(s, through.url, factor*usualApps)
	note(name+": launch to the list", "%s", duration(time.Since(monitor.began)))
	meanwhile()
	s.sleep(time.Until(monitor.began.Add(b.span)))
	cost := monitor.cost()
	note(name+": the monitor", "%s", cost)
	reportLoad(name, through, cost.wall, nil)
}
