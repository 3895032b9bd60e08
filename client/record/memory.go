package record

import (
	"io"
	"slices"
	"sort"
	"time"

	"github.com/queuetop/queuetop/model"
)

// MemoryLimit is what a monitor spends on its past, in bytes of compressed frames.
const MemoryLimit = 16 << 20

// Memory is a model.Past of bounded size, in which older history gets coarser. One goroutine may add
// to it while others read.
type Memory struct {
	shelf
	limit         int
	live, thinner *encoder
	runs          []run // oldest first; the last one grows
}

// run is a whole frame and its changes.
type run struct {
	data   []byte
	first  time.Time
	merges int // each of which has halved its snapshots
}

// NewMemory keeps at most limit bytes, or else the newest run alone.
func NewMemory(limit int) *Memory {
	// Short runs leave room for several grades of coarseness.
	return &Memory{limit: limit, live: newEncoder(limit / 16), thinner: newEncoder(limit / 16)}
}

// Add remembers a snapshot, unless it is empty, too large, or no later than the one before.
func (m *Memory) Add(snapshot *model.Snapshot) {
	content := m.current()
	if snapshot.Info.Scheduler == "" || !snapshot.At.After(content.last) {
		return
	}
	if m.live.runIsFull() {
		m.live.restart()
	}
	data, err := m.live.encode(stored{Snapshot: *snapshot})
	if err != nil {
		return
	}
	content.last = snapshot.At.Round(0)
	if m.live.frames == 1 {
		if len(m.runs) > 0 {
			m.newest().data = slices.Clone(m.newest().data) // gives back its room to grow
		}
		m.runs = append(m.runs, run{first: content.last})
	}
	m.newest().data = append(m.newest().data, data...)
	for content.tape = join(m.runs); content.tape.end > int64(m.limit) && len(m.runs) > 1; content.tape = join(m.runs) {
		m.coarsen()
		content.edition++
	}
	content.first = m.runs[0].first
	m.replace(content)
}

func (m *Memory) newest() *run { return &m.runs[len(m.runs)-1] }

// coarsen merges the oldest two runs of the grade that has the most. Each grade so keeps a like share
// of the room, and reaches twice as far back as the one before.
func (m *Memory) coarsen() {
	closed := m.runs[:len(m.runs)-1]
	if len(closed) == 1 {
		m.runs = slices.Delete(m.runs, 0, 1)
		return
	}
	pick, most := 0, 1
	for start, end := 0, 0; start < len(closed); start = end {
		for end < len(closed) && closed[end].merges == closed[start].merges {
			end++
		}
		if end-start > most {
			pick, most = start, end-start
		}
	}
	merged := m.halve(closed[pick : pick+2])
	for m.thinner.frames > 1 && len(merged.data) > m.thinner.roomOf(2) {
		merged = m.halve([]run{merged})
	}
	m.thinner.restart()
	merged.merges = closed[pick].merges + 1
	m.runs = slices.Replace(m.runs, pick, pick+2, merged)
}

// halve makes one run of every second snapshot.
func (m *Memory) halve(runs []run) run {
	m.thinner.restart()
	var data []byte
	wanted := true
	for snapshot := range newCursor(join(runs), m.noteDamage).scan(time.Time{}) {
		if wanted {
			// A failure adds nothing, and the next frame follows on from the one before.
			frame, _ := m.thinner.encode(stored{Snapshot: *snapshot})
			data = append(data, frame...)
		}
		wanted = !wanted
	}
	return run{data: slices.Clone(data), first: runs[0].first}
}

// joined reads runs as one tape. Later additions do not touch the bytes that it covers.
type joined struct {
	parts [][]byte
	ends  []int64
}

func join(runs []run) tape {
	var j joined
	var end int64
	for _, r := range runs {
		end += int64(len(r.data))
		j.parts, j.ends = append(j.parts, r.data), append(j.ends, end)
	}
	return tape{bytes: j, end: end}
}

func (j joined) ReadAt(into []byte, offset int64) (count int, err error) {
	first := sort.Search(len(j.ends), func(i int) bool { return j.ends[i] > offset })
	for i := first; i < len(j.parts) && count < len(into); i++ {
		left := j.ends[i] - offset - int64(count)
		count += copy(into[count:], j.parts[i][int64(len(j.parts[i]))-left:])
	}
	if count < len(into) {
		err = io.EOF
	}
	return count, err
}
