//go:build linux

package main

import (
	"bytes"
	"fmt"
	"slices"
	"time"
)

func reportLoad(cluster string, r *relay, window time.Duration, ageLimits map[string]time.Duration) {
	const start = time.Minute
	all := r.of("")
	took, _ := total(all)
	share := 100 * took.Seconds() / window.Seconds()
	figure(cluster+": time spent answering", fmt.Sprintf("%.1f%%, start-up included", share), "<= 10%", share <= 10)
	if started := all[0].began.Add(start); window > start {
		later, _ := total(slices.DeleteFunc(all, func(e exchange) bool { return e.began.Before(started) }))
		note(cluster+": the same, after a minute", "%.1f%%", 100*later.Seconds()/(window-start).Seconds())
	}
	for _, feed := range []string{"queues", "applications", "leaves", "requests", "users", "nodes", "ended", "other"} {
		exchanges := r.of(feed)
		if len(exchanges) == 0 {
			continue
		}
		took, bytes := total(exchanges)
		count := len(exchanges)
		figures := fmt.Sprintf("%d requests of %s and %s", count, duration(took/time.Duration(count)), size(bytes/int64(count)))
		samples := r.agesOf(feed)
		if len(samples) > 0 {
			figures += "; age at p95 " + duration(percentile(samples, 95))
		}
		note(cluster+": "+feed, "%s", figures)
		if limit, ok := ageLimits[feed]; ok {
			atMost(cluster+": age of the "+feed+", p95", percentile(samples, 95), limit)
		}
	}
}

// agesOf has no samples for what is fetched only when it has changed. In a sweep each leaf ages by itself.
func (r *relay) agesOf(feed string) (samples []time.Duration) {
	steps := r.of("leaves")
	switch {
	case feed == "leaves", feed == "requests", feed == "other":
		return nil
	case feed != "applications" || len(steps) == 0:
		return ages(r.of(feed))
	}
	lists, byLeaf := r.of(feed), map[string][]exchange{}
	for _, e := range steps {
		byLeaf[e.path] = append(byLeaf[e.path], e)
	}
	for _, own := range byLeaf {
		samples = append(samples, ages(slices.Concat(lists, own))...)
	}
	return append(samples, slices.Repeat(ages(lists), max(r.countLeaves()-len(byLeaf), 0))...)
}

func (r *relay) countLeaves() int {
	var tree bytes.Buffer
	download(r.scope, r.target+"/ws/v1/partition/default/queues", "identity", &tree)
	return bytes.Count(tree.Bytes(), []byte(`"isLeaf":true`))
}

// ages samples, from the first answer on, the time since the latest whole answer was asked for.
func ages(exchanges []exchange) (samples []time.Duration) {
	exchanges = slices.DeleteFunc(slices.Clone(exchanges), func(e exchange) bool { return !e.whole })
	if len(exchanges) == 0 {
		return nil
	}
	slices.SortFunc(exchanges, func(a, b exchange) int { return a.ended.Compare(b.ended) })
	for now, until := exchanges[0].ended, time.Now(); now.Before(until); now = now.Add(50 * time.Millisecond) {
		for len(exchanges) > 1 && !exchanges[1].ended.After(now) {
			exchanges = exchanges[1:]
		}
		samples = append(samples, now.Sub(exchanges[0].began))
	}
	return samples
}
