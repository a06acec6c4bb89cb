package scenecodec

import (
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/kodiak3d/kodiak/internal/assets"
	"github.com/kodiak3d/kodiak/internal/format/kscene"
)

// embedded is an asset that lies in the file.
type embedded struct {
	form  int           // -1 for a kind that the program does not know
	entry *assets.Entry // nil for such a kind
	offer func()
}

// assetList is the file's one list of assets, as each kind reads it.
type assetList struct {
	byForm  []*list
	entries []atomic.Pointer[assets.Entry]
}

// planEmbedded gives each asset an entry, so that handles to it can be read while it is.
func (b *Built) planEmbedded() (pieces []piece, err error) {
	section := b.file.Assets
	b.shared = &assetList{entries: make([]atomic.Pointer[assets.Entry], len(section.Paths.Texts)*len(assets.Forms))}
	for i := 0; i < len(assets.Forms) && section.Count > 0; i++ {
		l := &list{Section: section, layout: layoutOf(assets.Forms[i].Data), entries: b.shared.entries}
		if err := l.bind(); err != nil {
			return nil, err
		}
		b.shared.byForm = append(b.shared.byForm, l)
	}
	b.embedded = make([]embedded, section.Count)
	for record := range b.embedded {
		_, kind := b.file.Asset(record)
		e := &b.embedded[record]
		e.form = slices.IndexFunc(assets.Forms, func(f assets.Form) bool { return f.Kind.String() == kind })
		if e.form >= 0 {
			if err := b.spend(1, assets.Forms[e.form].Data.Size()); err != nil {
				return nil, &kscene.Error{File: b.file.Name, Err: err}
			}
			e.entry = b.options.Assets.Blank(assets.Forms[e.form].Kind)
		}
	}
	return split(nil, section.Count, 1, func(record, _ int) error { return b.readEmbedded(record) }), nil
}

func (b *Built) readEmbedded(record int) (err error) {
	e := &b.embedded[record]
	if e.entry == nil {
		return b.file.CheckRecord(b.file.Assets, record)
	}
	form := &assets.Forms[e.form]
	data := reflect.New(form.Data).UnsafePointer()
	if err := b.newReader(b.shared.byForm[e.form]).record(record, data); err != nil {
		return err
	}
	if e.offer, err = form.Prepare(e.entry, data); err != nil {
		return b.file.Fault(b.file.Assets, record, nil, err)
	}
	return nil
}

// Assets hands the embedded assets to the manager, and returns them after all that the scene names by path. The order
// is the same in every run. Holding them is what makes those load.
func (b *Built) Assets() (entries []*assets.Entry) {
	gather := func(list []atomic.Pointer[assets.Entry]) {
		for i := range list {
			if e := list[i].Load(); e != nil {
				entries = append(entries, e)
			}
		}
	}
	for _, l := range b.lists {
		gather(l.entries)
	}
	gather(b.shared.entries)
	for form := range assets.Forms {
		for _, e := range b.embedded {
			if e.form == form {
				e.offer()
				entries = append(entries, e.entry)
			}
		}
	}
	return entries
}
