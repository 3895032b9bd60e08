package record

import (
	"fmt"
	"hash/crc32"

	"github.com/klauspost/compress/zstd"

	"github.com/queuetop/queuetop/model"
)

// runLength is the most snapshots in a run: five minutes at the usual interval. It bounds both the work
// of a seek and what one damaged byte can cost.
const runLength = 150

// encoder turns successive snapshots into frames.
type encoder struct {
	format     codec[stored]
	compressor *zstd.Encoder
	runLimit   int // bytes, past which a run ends early

	previous        stored
	frames, written int // in this run
	whole           int // bytes of its first frame
	message         []byte
}

func newEncoder(runLimit int) *encoder {
	// Only a bad option can fail. The frame has a checksum of its own.
	compressor, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false),
		zstd.WithWindowSize(1<<20), zstd.WithLowerEncoderMem(true))
	return &encoder{format: storedRecord(), compressor: compressor, runLimit: runLimit}
}

// restart makes the next frame a whole one.
func (e *encoder) restart() { e.previous, e.frames, e.written = stored{}, 0, 0 }

func (e *encoder) runIsFull() bool { return e.frames >= runLength || e.written >= e.roomOf(1) }

// roomOf gives the bytes that so many runs may take as one. Half stays for changes, or a cluster that
// fills a run by itself would be written whole every time.
func (e *encoder) roomOf(runs int) int { return max(runs*e.runLimit, e.whole+runs*e.runLimit/2) }

func (e *encoder) encode(now stored) ([]byte, error) {
	w := writer{buf: e.message[:0], epoch: now.At.Unix()}
	e.format.write(&w, &e.previous, &now)
	if e.message = w.buf; len(w.buf) > maxBody/2 || w.items > maxItems {
		return nil, &model.Fault{Cause: fmt.Sprintf("a snapshot is too large to record: the limits are %d MiB and %d list entries", maxBody/2>>20, maxItems)}
	}
	body := e.compressor.EncodeAll(w.buf, nil)
	f := frame{kind: changesFrame, at: now.At, intoRun: uint32(e.written), length: uint32(len(body)), checksum: crc32.ChecksumIEEE(body)}
	if e.frames == 0 {
		f.kind, e.whole = wholeFrame, headerSize+len(body)
	}
	e.previous, e.frames, e.written = now, e.frames+1, e.written+headerSize+len(body)
	return append(f.header(), body...), nil
}
