package prefault

import (
	"bytes"
	"testing"
)

func TestKeepsContent(t *testing.T) {
	want := bytes.Repeat([]byte{1, 2, 3}, 20_000)
	for _, cut := range [][2]int{{0, 0}, {0, 10}, {1, 40_000}, {0, len(want)}} {
		all := bytes.Clone(want)
		if got := Slice(all[cut[0]:cut[1]]); !bytes.Equal(got, want[cut[0]:cut[1]]) || !bytes.Equal(all, want) {
			t.Errorf("the range %v changed", cut)
		}
	}
}
