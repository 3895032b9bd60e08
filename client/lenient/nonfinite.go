package lenient

import (
	"bufio"
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"strings"
)

// recover handles a failed read. Some ResourceManagers write a bare NaN or INF, which is not JSON.
// Filtering every body for them would cost a quarter of the decoding time, so the first syntax error
// restarts the parser where it stood, with the filter in front of what is left.
func (d *Decoder) recover(err error) {
	if _, syntax := errors.AsType[*jsontext.SyntacticError](err); !syntax || d.mended {
		d.fail(err)
		return
	}
	d.mended = true
	prefix, tokens := d.position()
	rest := io.MultiReader(bytes.NewReader(bytes.Clone(d.json.UnreadBuffer())), d.source)
	d.start(io.MultiReader(strings.NewReader(prefix), &nonFiniteQuoter{source: bufio.NewReader(rest)}))
	for range tokens {
		if _, err := d.json.ReadToken(); err != nil {
			d.fail(err)
			return
		}
	}
}

// position writes the shortest JSON that leaves a parser in the same state as ours.
func (d *Decoder) position() (prefix string, tokens int) {
	depth := d.json.StackDepth()
	for level := 1; level <= depth; level++ {
		var text string
		var count int
		switch kind, length := d.json.StackIndex(level); {
		case kind == '[' && (level < depth || length == 0):
			text, count = `[`, 1
		case kind == '[':
			text, count = `[""`, 2
		case level < depth:
			text, count = `{"":`, 2
		case length == 0:
			text, count = `{`, 1
		case length%2 == 1:
			text, count = `{""`, 2
		default:
			text, count = `{"":""`, 3
		}
		prefix, tokens = prefix+text, tokens+count
	}
	return prefix, tokens
}

// nonFiniteQuoter puts quotes around bare NaN, INF and Infinity, with either sign.
type nonFiniteQuoter struct {
	source            *bufio.Reader
	ready             bytes.Buffer
	inString, escaped bool
}

func (q *nonFiniteQuoter) Read(p []byte) (int, error) {
	for q.ready.Len() < len(p) {
		if err := q.step(); err != nil {
			if q.ready.Len() == 0 {
				return 0, err
			}
			break
		}
	}
	return q.ready.Read(p)
}

func (q *nonFiniteQuoter) step() error {
	next, err := q.source.Peek(1)
	if err != nil {
		return err
	}
	b := next[0]
	switch {
	case q.escaped:
		q.escaped = false
	case b == '"':
		q.inString = !q.inString
	case q.inString:
		q.escaped = b == '\\'
	case strings.IndexByte("NIni+-", b) >= 0:
		if length := q.nonFiniteLength(); length > 0 {
			q.ready.WriteString(`"NaN"`)
			_, err = q.source.Discard(length)
			return err
		}
	}
	q.ready.WriteByte(b)
	_, err = q.source.Discard(1)
	return err
}

func (q *nonFiniteQuoter) nonFiniteLength() int {
	// A short peek means the end of the body, which the next step reports.
	ahead, _ := q.source.Peek(len("-Infinity"))
	unsigned := bytes.TrimLeft(ahead, "+-")
	for _, word := range [...]string{"infinity", "inf", "nan"} {
		if len(unsigned) >= len(word) && strings.EqualFold(string(unsigned[:len(word)]), word) {
			return len(ahead) - len(unsigned) + len(word)
		}
	}
	return 0
}
