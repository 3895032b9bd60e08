//go:build linux

package main

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/queuetop/queuetop/lab/yarnlab"
	"github.com/queuetop/queuetop/lab/yunilab"
)

const (
	usualApps = 5000
	// liveApps is the monitor's own question, and so gets the same bytes.
	liveApps = "/ws/v1/cluster/apps?deSelects=resourceRequests,timeouts&states=NEW,NEW_SAVING,SUBMITTED,ACCEPTED,RUNNING"
)

// bench holds what the sections share. Each part is made when it is first needed.
type bench struct {
	whole    *scope
	binary   string
	span     time.Duration
	captures string
	rm       *yarnlab.Cluster
}

func (b *bench) yarn() *yarnlab.Cluster {
	if b.rm == nil {
		b.rm = startYARN(b.whole, must(yarnlab.Load("usual")))
	}
	return b.rm
}

// startYARN gives the ResourceManager the JVM's full compiler, and warms it up as a long-running one would be.
func startYARN(s *scope, scenario yarnlab.Scenario, flags ...string) *yarnlab.Cluster {
	const warmRounds, longestWarming = 10, 30 * time.Second
	flags = append([]string{"-XX:TieredStopAtLevel=4", "-XX:-UseSerialGC", "-XX:+UseG1GC", "-Xms2g"}, flags...)
	rm := must(yarnlab.Start(s.ctx, scenario, yarnlab.Options{Hadoop: yarnlab.Hadoop34, JVMFlags: flags}))
	s.Cleanup(func() { _ = rm.Close() })
	check(rm.Play(s.ctx, scenario.Timeline))
	for round, began := 0, time.Now(); round < warmRounds && time.Since(began) < longestWarming; round++ {
		for _, path := range []string{liveApps, "/ws/v1/cluster/scheduler", "/ws/v1/cluster/nodes"} {
			discard(s, rm.URL+path, "identity")
		}
	}
	return rm
}

func startYuniKorn(s *scope, scenario yunilab.Scenario) *yunilab.Cluster {
	cluster := must(yunilab.Start(scenario))
	s.Cleanup(cluster.Close)
	return cluster
}

// discard reads an answer and throws it away.
func discard(s *scope, url, encoding string) (took time.Duration, bytes int64) {
	return download(s, url, encoding, io.Discard)
}

func download(s *scope, url, encoding string, into io.Writer) (took time.Duration, bytes int64) {
	request := must(http.NewRequestWithContext(s.ctx, http.MethodGet, url, nil))
	request.Header = http.Header{"Accept": {"application/json"}, "Accept-Encoding": {encoding}}
	began := time.Now()
	response, err := http.DefaultClient.Do(request)
	check(err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		s.Fatalf("%s: %s", url, response.Status)
	}
	bytes = must(io.Copy(into, response.Body))
	return time.Since(began), bytes
}

// saved returns the capture of that name, which fill makes if it is not there yet.
func (b *bench) saved(name string, fill func(s *scope, dir string)) string {
	dir := filepath.Join(b.captures, name)
	if _, err := os.Stat(dir); err != nil {
		check(os.RemoveAll(dir + ".partial"))
		b.whole.inner(func(s *scope) { fill(s, dir+".partial") })
		check(os.Rename(dir+".partial", dir))
	}
	return dir
}

func (b *bench) capture(s *scope, url, dir string) {
	startTimed(s, nil, nil, b.binary, "capture", dir, "-c", url, "--timeout", "5m").wait(0)
}

func (b *bench) usualYARN() string {
	return b.saved("yarn-usual", func(s *scope, dir string) { b.capture(s, b.yarn().URL, dir) })
}

func (b *bench) tenfoldYARN() string {
	return b.saved("yarn-tenfold", func(_ *scope, dir string) { multiplyYARN(b.usualYARN(), dir, queueList) })
}

func (b *bench) savedYuniKorn(name string, scenario yunilab.Scenario) string {
	return b.saved("yunikorn-"+name, func(s *scope, dir string) { b.capture(s, startYuniKorn(s, scenario).URL, dir) })
}
