package record

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/queuetop/queuetop/model"
)

func TestMemoryStaysWithinItsLimitByThinningOlderHistory(t *testing.T) {
	const limit = 64 << 10
	all := small(20_000)
	memory := NewMemory(limit)
	if first, _ := memory.Span(); !first.IsZero() || memory.At(second(0)) != nil {
		t.Fatal("an empty memory has a past")
	}
	for _, snapshot := range all {
		if memory.Add(snapshot); memory.current().tape.end > limit {
			t.Fatalf("%d bytes at %s", memory.current().tape.end, snapshot.At)
		}
	}
	var want []*model.Snapshot
	for snapshot := range memory.Scan(time.Time{}) {
		want = append(want, all[snapshot.At.Sub(all[0].At)/time.Second])
	}
	expectAll(t, want, memory)
	expectSeeks(t, seeded(1), want, memory)
	if !slices.Equal(want[len(want)-50:], all[len(all)-50:]) || want[0] != all[0] {
		t.Error("the newest snapshots or the very first are missing")
	}
	for i := 1; i < len(want); i++ {
		if step, age := want[i].At.Sub(want[i-1].At), all[len(all)-1].At.Sub(want[i-1].At); step > max(age/10, time.Second) {
			t.Fatalf("%s back, snapshots are %s apart", age, step)
		}
	}
}

func TestAClusterThatFillsARunByItselfIsStillRememberedByItsChanges(t *testing.T) {
	const limit, recent = 256 << 10, 50
	for _, size := range []int{3000, 10_000} {
		random, all, memory := seeded(1), small(1500), NewMemory(limit)
		var nodes []*model.Node
		for range size {
			nodes = append(nodes, &model.Node{ID: fmt.Sprint(random.Uint64())})
		}
		for i, snapshot := range all {
			snapshot.Nodes = nodes
			memory.Add(snapshot)
			if first, _ := memory.Span(); memory.current().tape.end > limit || first.After(all[max(i-recent, 0)].At) {
				t.Fatalf("%d nodes, snapshot %d: %d bytes, from %s", size, i, memory.current().tape.end, first)
			}
		}
		if memory.live.whole <= memory.live.runLimit {
			t.Fatalf("a whole frame of %d bytes does not fill a run", memory.live.whole)
		}
		for _, snapshot := range all[len(all)-recent:] {
			if got := memory.At(snapshot.At); !got.At.Equal(snapshot.At) {
				t.Fatalf("%d nodes: the snapshot of %s is missing", size, snapshot.At)
			}
		}
	}
}

func TestMemoryCanBeReadWhileItGrows(t *testing.T) {
	all, memory := story(2, 300), NewMemory(100<<10)
	var adding sync.WaitGroup
	defer adding.Wait()
	adding.Go(func() {
		for _, snapshot := range all {
			memory.Add(snapshot)
		}
	})
	for last := (time.Time{}); !last.Equal(all[len(all)-1].At); {
		if _, last = memory.Span(); !last.IsZero() {
			got := memory.At(last.Add(-time.Minute))
			if got != nil {
				expectSame(t, all[got.At.Sub(second(0))/(2*time.Second)], got)
			}
		}
	}
}
