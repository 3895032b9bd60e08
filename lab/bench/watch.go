//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/queuetop/queuetop/lab/yarnlab"
	"github.com/queuetop/queuetop/lab/yunilab"
)

const tick = 2 * time.Second

// watch runs yarn top and a monitor of each scheduler in the same window. YARN changes for the
// first half of it, and YuniKorn gains waits. The last tenth is late enough for the ages on screen to have stopped counting seconds.
func (b *bench) watch(s *scope) {
	rm, yunikorn := b.yarn(), startYuniKorn(s, must(yunilab.Load("usual")))
	lists := startRelay(s, yunikorn.URL)
	b.capture(s, lists.url, s.TempDir())
	_, everyList := total(lists.of(""))

	toYARN, toYuniKorn := startRelay(s, rm.URL), startRelay(s, yunikorn.URL)
	onYuniKorn := b.onApps(s, toYuniKorn.url, usualApps)
	ours := b.onApps(s, toYARN.url, usualApps)
	top := b.yarnTop(s)
	top.Expect("application_")
	refreshes := func() int64 { return int64(strings.Count(top.Output(), "YARN top")) }

	began, ourBytes, topBytes, topRefreshes := time.Now(), ours.Received(), top.Received(), refreshes()
	var mixed waitDelays
	atMaximum, tooLarge, fragmented := waitKinds()
	whileChurning(s, rm, func() {
		mixed = newWaits(s, yunikorn, onYuniKorn, "late-", b.span/2, atMaximum, tooLarge, atMaximum, fragmented, tooLarge, atMaximum)
	})
	ourRefresh := int64(ours.Received()-ourBytes) / int64(time.Since(began)/tick)
	topRefresh := int64(top.Received()-topBytes) / (refreshes() - topRefreshes)

	inARow := newWaits(s, yunikorn, onYuniKorn, "later-", b.span/5, fragmented)

	still := b.span / 10
	s.sleep(time.Until(top.began.Add(b.span - still)))
	ourBytes = ours.Received()
	s.sleep(still)
	idle := float64(ours.Received()-ourBytes) / still.Seconds()
	ourCost, topCost, yuniKornCost := ours.cost(), top.cost(), onYuniKorn.cost()

	against(fmt.Sprintf("CPU over %s, against yarn top", b.span), ourCost.cpu, topCost.cpu, duration, 0.2)
	against("Peak memory, against yarn top", ourCost.memory, topCost.memory, size, 0.2)
	against("Bytes to the terminal per refresh, against yarn top", ourRefresh, topRefresh, size, 0.2)
	figure("Bytes to the terminal, unchanging cluster", fmt.Sprintf("%.0f B/s", idle), "< 200 B/s", idle < 200)
	reportLoad("YARN", toYARN, ourCost.wall, map[string]time.Duration{"queues": 5 * time.Second, "applications": 15 * time.Second})

	note("YuniKorn: the monitor", "%s", yuniKornCost)
	reportLoad("YuniKorn", toYuniKorn, yuniKornCost.wall, map[string]time.Duration{"queues": 5 * time.Second})
	_, polled := total(toYuniKorn.of(""))
	against("YuniKorn: bytes per tick, against every list", polled/int64(yuniKornCost.wall/tick), everyList, size, 0.1)
	mixed.report("mixed")
	inARow.report("all alike")
}

func (b *bench) onApps(s *scope, url string, apps int) screen {
	monitor := startScreen(s, b.binary, url)
	monitor.Expect("1 Queues")
	monitor.Send("2")
	monitor.Expect(fmt.Sprint("1/", apps))
	return monitor
}

// whileChurning ends an application and starts another at each tick, and turns over containers of the largest.
func whileChurning(s *scope, rm *yarnlab.Cluster, do func()) {
	query := yarnlab.App{User: "user1", Queue: "root.dept2.team1", Name: "warehouse-query", Asks: []yarnlab.Ask{{Size: yarnlab.Size{MB: 2048}, Count: 3}}}
	churned := make(chan error, 1)
	s.inner(func(s *scope) {
		go func() {
			churned <- rm.Play(s.ctx, []yarnlab.Step{
				{Every: tick, Select: yarnlab.Selector{Name: query.Name, Limit: 1}, Finish: true, Submit: []yarnlab.App{query}},
				{Every: tick, Select: yarnlab.Selector{Name: "backfill", Limit: 10}, Release: 1, AddAsks: []yarnlab.Ask{{Size: yarnlab.Size{MB: 8192, VCores: 4}, Count: 1}}},
			})
		}()
		do()
	})
	if err := <-churned; !errors.Is(err, context.Canceled) {
		check(err)
	}
}
