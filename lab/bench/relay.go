//go:build linux

package main

import (
	"cmp"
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
	scope       *scope
	url, target string
	lock        sync.Mutex
	exchanges   []exchange
}

// exchange lasts from the request to the last byte of its answer, or until it is given up.
type exchange struct {
	feed, path   string
	began, ended time.Time
	bytes        int64
	whole        bool // a good answer, to its end
}

type countingWriter struct {
	http.ResponseWriter
	bytes  int64
	status int
}

func (w *countingWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *countingWriter) Write(p []byte) (int, error) {
	w.bytes += int64(len(p))
	return w.ResponseWriter.Write(p)
}

func startRelay(s *scope, target string) *relay {
	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(target)))
	proxy.Transport, proxy.ErrorLog = &http.Transport{DisableCompression: true, MaxIdleConnsPerHost: 8}, log.New(io.Discard, "", 0)
	r := &relay{scope: s, target: target}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.lock.Lock()
		place := len(r.exchanges)
		r.exchanges = append(r.exchanges, exchange{feed: feedOf(request.URL), path: request.URL.Path, began: time.Now()})
		r.lock.Unlock()
		counted, whole := &countingWriter{ResponseWriter: w}, false
		// The proxy panics when an answer is abandoned.
		defer func() {
			r.lock.Lock()
			defer r.lock.Unlock()
			e := &r.exchanges[place]
			e.ended, e.bytes, e.whole = time.Now(), counted.bytes, whole
		}()
		proxy.ServeHTTP(counted, request)
		whole = counted.status == http.StatusOK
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
	case ends("/apps") && address.Query().Has("user"), strings.Contains(address.Path, "/apps/") && address.Query().Get("deSelects") == "timeouts":
		return "requests"
	case ends("/apps", "/applications/active"):
		return "applications"
	case strings.Contains(address.Path, "/queue/"):
		return "leaves"
	}
	return "other"
}

// of returns one feed's exchanges, or every feed's for the empty name. Those under way count up to now.
func (r *relay) of(feed string) (exchanges []exchange) {
	r.lock.Lock()
	defer r.lock.Unlock()
	for _, e := range r.exchanges {
		if e.ended = cmp.Or(e.ended, time.Now()); feed == "" || e.feed == feed {
			exchanges = append(exchanges, e)
		}
	}
	return exchanges
}

// total counts twice the time in which two requests were under way.
func total(exchanges []exchange) (took time.Duration, bytes int64) {
	for _, e := range exchanges {
		took, bytes = took+e.ended.Sub(e.began), bytes+e.bytes
	}
	return took, bytes
}
