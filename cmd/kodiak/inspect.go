package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/kodiak3d/kodiak"
	"github.com/kodiak3d/kodiak/gfx"
	"github.com/kodiak3d/kodiak/internal/pose"
)

// report is what inspect finds.
type report struct {
	Triangles  int            `json:"triangles"`
	Min        [3]float32     `json:"min"`
	Max        [3]float32     `json:"max"`
	Animations int            `json:"animations"`
	Skins      int            `json:"skins"`
	Objects    int            `json:"objects"`
	Components map[string]int `json:"components"`
	Cache      string         `json:"cache"`
	Warnings   []string       `json:"warnings"`
}

func inspectCommand() *cobra.Command {
	var flags openFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "inspect FILE",
		Short: "Describe a file; needs no GPU",
		Args:  cobra.ExactArgs(1),
		RunE: action(func(cmd *cobra.Command, args []string) error {
			config := kodiak.Config{NoGraphics: true, NoHotReload: true, IgnoreEnv: true}
			return flags.with(cmd, args[0], config, func(s *subject) error {
				if asJSON {
					return json.NewEncoder(cmd.OutOrStdout()).Encode(s.report())
				}
				return s.report().print(cmd.OutOrStdout())
			})
		}),
	}
	flags.add(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one line of JSON")
	return cmd
}

func (s *subject) report() report {
	r := report{
		Objects: len(s.objects) + s.bareBones(), Components: map[string]int{}, Cache: "off",
		Warnings: append([]string{}, s.journal.held()...),
	}
	counted := map[*gfx.Model]bool{nil: true}
	for instance := range kodiak.All[kodiak.ModelInstance](s.world) {
		if model := instance.Model.Get(); !counted[model] {
			r.Animations, r.Skins, counted[model] = r.Animations+len(model.Clips), r.Skins+len(model.Skeletons), true
		}
	}
	triangles, b := measure(s.world)
	if r.Triangles = triangles; !b.Empty() {
		r.Min, r.Max = [3]float32{b.Min.X, b.Min.Y, b.Min.Z}, [3]float32{b.Max.X, b.Max.Y, b.Max.Z}
	}
	for _, o := range s.objects {
		for c := range kodiak.FindAll[component](o) {
			r.Components[reflect.TypeOf(c).Elem().Name()]++
		}
	}
	for _, info := range s.world.Assets().List() {
		if r.Cache != "miss" && info.Cache != "off" && info.Cache != "" {
			r.Cache = info.Cache
		}
	}
	maps.Copy(r.Components, s.unknown)
	return r
}

// bareBones returns how many nodes of a lone model have no object in the world. They are the file's objects all the same.
func (s *subject) bareBones() (count int) {
	if !s.holdsOneModel() {
		return 0
	}
	for top := range s.world.Roots() {
		if model := kodiak.Get[kodiak.ModelInstance](top).Model.Get(); model != nil {
			for _, role := range pose.Roles(model) {
				if role == pose.Bone {
					count++
				}
			}
		}
	}
	return count
}

func (r report) print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "triangles\t%d\nbounds\t%v to %v\nanimations\t%d\nskins\t%d\nobjects\t%d\n",
		r.Triangles, r.Min, r.Max, r.Animations, r.Skins, r.Objects)
	for _, name := range slices.Sorted(maps.Keys(r.Components)) {
		fmt.Fprintf(w, "  %s\t%d\n", name, r.Components[name])
	}
	fmt.Fprintf(w, "cache\t%s\n", r.Cache)
	for _, warning := range r.Warnings {
		fmt.Fprintf(w, "warning\t%s\n", warning)
	}
	return w.Flush()
}
