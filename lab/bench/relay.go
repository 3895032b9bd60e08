//go:build linux

package main

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

// relay stands between a monitor and its scheduler, so that the monitor's load is not taken on its own word.
type relay struct {
	url       string
	lock      sync.Mutex
	exchanges []exchange
}

// exchange lasts from the request to the last byte of its answer.
type exchange struct {
	feed         string
	began, ended time.Time
	bytes        int64
}

type countingWriter struct {
	http.ResponseWriter
	bytes int64
}

func (w *countingWriter) Write(p []byte) (int, error) {
	w.bytes += int64(len(p))
	return w.ResponseWriter.Write(p)
}

func startRelay(s *scope, target string) *relay {
	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(target)))
	proxy.Transport, proxy.ErrorLog = &http.Transport{DisableCompression: true, MaxIdleConnsPerHost: 8}, log.New(io.Discard, "", 0)
	r := &relay{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		counted, began := &countingWriter{ResponseWriter: w}, time.Now()
		proxy.ServeHTTP(counted, request)
		r.lock.Lock()
		defer r.lock.Unlock()
		r.exchanges = append(r.exchanges, exchange{feedOf(request.URL), began, time.Now(), counted.bytes})
	}))
	s.Cleanup(server.Close)
	r.url = server.URL
	return r
}

func feedOf(address *url.URL) string {
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(address.Path, suffix) })
	}
	switch {
	case ends("/scheduler", "/queues"):
		return "queues"
	case ends("/nodes"):
		return "nodes"
	case ends("/usage/users", "/usage/groups"):
		return "users"
	case ends("/completed", "/rejected"), strings.Contains(address.RawQuery, "FINISHED"):
		return "ended"
	case ends("/apps") && address.Query().Has("user"):
		return "requests"
	case ends("/apps", "/applications/active"):
		return "applications"
	case strings.Contains(address.Path, "/queue/"):
		return "leaves"
	}
	return "other"
}

// of returns one feed's exchanges in the order in which they ended, or every feed's for the empty name.
func (r *relay) of(feed string) []exchange {
	r.lock.Lock()
	defer r.lock.Unlock()
	return slices.DeleteFunc(slices.Clone(r.exchanges), func(e exchange) bool { return feed != "" && e.feed != feed })
}

// total counts twice the time in which two requests were under way.
func total(exchanges []exchange) (took time.Duration, bytes int64) {
	for _, e := range exchanges {
		took, bytes = took+e.ended.Sub(e.began), bytes+e.bytes
	}
	return took, bytes
}

// ages samples, from the first answer on, the time since the latest whole answer was asked for.
func ages(exchanges []exchange, until time.Time) (samples []time.Duration) {
	for now := exchanges[0].ended; len(samples) == 0 || now.Before(until); now = now.Add(50 * time.Millisecond) {
		for len(exchanges) > 1 && !exchanges[1].ended.After(now) {
			exchanges = exchanges[1:]
		}
		samples = append(samples, now.Sub(exchanges[0].began))
	}
	return samples
}

func reportLoad(scheduler string, r *relay, window time.Duration, ageLimits map[string]time.Duration) {
	took, _ := total(r.of(""))
	share := 100 * took.Seconds() / window.Seconds()
	figure(scheduler+": time spent answering, start-up included", fmt.Sprintf("%.1f%%", share), "<= 10%", share <= 10)
	const start = time.Minute
	if all := r.of(""); window > start {
		started := all[0].began.Add(start)
		later, _ := total(slices.DeleteFunc(all, func(e exchange) bool { return e.began.Before(started) }))
		note(scheduler+": the same, after the first minute", "%.1f%%", 100*later.Seconds()/(window-start).Seconds())
	}
	for _, feed := range []string{"queues", "applications", "requests", "leaves", "users", "nodes", "ended", "other"} {
		exchanges := r.of(feed)
		if len(exchanges) == 0 {
			continue
		}
		took, bytes := total(exchanges)
		count, age := len(exchanges), percentile(ages(exchanges, time.Now()), 95)
		note(scheduler+": "+feed, "%d requests of %s and %s; age at p95 %s", count, duration(took/time.Duration(count)), size(bytes/int64(count)), duration(age))
		if limit, ok := ageLimits[feed]; ok {
			atMost(scheduler+": age of the "+feed+", p95", age, limit)
		}
	}
}
