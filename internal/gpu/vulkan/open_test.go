package vulkan

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/gpu/vulkan/vk"
)

func wantMessage(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatal("it succeeded")
	}
	t.Log(err)
	for _, part := range parts {
		if strings.Count(err.Error(), part) != 1 || strings.Contains(err.Error(), "\n") {
			t.Errorf("want one line that says %q once", part)
		}
	}
}

func TestNoLoader(t *testing.T) {
	_, err := openLibrary([]string{"absent-vulkan", "also-absent"})
	wantMessage(t, err, "Vulkan is not installed", driverAdvice(runtime.GOOS))
}

func TestNoDriver(t *testing.T) {
	broken := filepath.Join(t.TempDir(), "driver.json")
	manifest := `{"file_format_version": "1.0.0", "ICD": {"library_path": "absent-driver", "api_version": "1.3.0"}}`
	if err := os.WriteFile(broken, []byte(manifest), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{broken, broken + ".absent"} {
		t.Setenv("VK_ICD_FILENAMES", file)
		t.Setenv("VK_DRIVER_FILES", file)
		for _, report := range []func(string){nil, func(message string) { t.Errorf("reported: %s", message) }} {
			d, err := Open(gpu.Options{Report: report})
			wantMessage(t, err, "no Vulkan driver", driverAdvice(runtime.GOOS))
			if d != nil {
				t.Error("there is a device along with the error")
			}
		}
	}
}

func TestNoValidationLayer(t *testing.T) {
	t.Setenv("VK_LAYER_PATH", t.TempDir())
	_, err := Open(gpu.Options{Report: func(string) {}})
	wantMessage(t, err, "validation layer is missing", validationAdvice(runtime.GOOS))
}

func TestUnfitDrivers(t *testing.T) {
	old := uint32(vk.MakeVersion(1, 2)) | 131
	for _, c := range []struct {
		command, want string
		change        func(*driverCall)
	}{
		{"vkEnumerateInstanceVersion", "loader has version 1.2.131", func(c *driverCall) { *argument[uint32](c, 0) = old }},
		{"vkEnumeratePhysicalDevices", "no Vulkan driver found a device", func(c *driverCall) { *argument[uint32](c, 1) = 0 }},
		{"vkGetPhysicalDeviceProperties", "has only Vulkan 1.2.131", func(c *driverCall) {
			argument[vk.PhysicalDeviceProperties](c, 1).ApiVersion = old
		}},
		{"vkGetPhysicalDeviceFeatures2", "dynamic rendering", func(c *driverCall) {
			argument[features](c, 1).v13.DynamicRendering = 0
		}},
	} {
		setHook(t, func(call *driverCall) uintptr {
			result := call.forward()
			if call.name == c.command {
				c.change(call)
			}
			return result
		})
		_, err := tryShimmed(t, nil)
		wantMessage(t, err, driverAdvice(runtime.GOOS))
		if !strings.Contains(err.Error(), c.want) {
			t.Errorf("want it to say %q", c.want)
		}
	}
}

func TestAdviceNamesWhatToInstall(t *testing.T) {
	for goos, want := range map[string]string{
		"linux": "apt install libvulkan1 mesa-vulkan-drivers", "windows": "graphics driver", "darwin": "MoltenVK",
	} {
		if got := driverAdvice(goos); !strings.Contains(got, want) {
			t.Errorf("the advice for %s is %q, without %q", goos, got, want)
		}
	}
}

func TestBestAdapter(t *testing.T) {
	list := []*adapter{
		{name: "other"},
		{name: "cpu", kind: vk.PhysicalDeviceTypeCpu},
		{name: "first discrete", kind: vk.PhysicalDeviceTypeDiscreteGpu},
		{name: "virtual", kind: vk.PhysicalDeviceTypeVirtualGpu},
		{name: "integrated", kind: vk.PhysicalDeviceTypeIntegratedGpu},
		{name: "second discrete", kind: vk.PhysicalDeviceTypeDiscreteGpu},
	}
	for _, want := range []string{"first discrete", "second discrete", "integrated", "virtual", "cpu", "other"} {
		best, err := bestAdapter(list)
		if err != nil || best.name != want {
			t.Fatalf("got %v, %v; want %s", best, err, want)
		}
		best.unfit = cannotPresent
	}
	_, err := bestAdapter(list)
	wantMessage(t, err, "integrated cannot draw to this window")
}

func TestDevicesInParallel(t *testing.T) {
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for range 2 {
				d, err := Open(gpu.Options{Report: func(message string) { t.Error(message) }})
				if err != nil {
					t.Error(err)
					return
				}
				if err := drawScene(d); err != nil {
					t.Error(err)
				}
				d.Close()
			}
		})
	}
	workers.Wait()
}
