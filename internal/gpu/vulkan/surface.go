package vulkan

import (
	"errors"
	"math"
	"slices"

	"github.com/kodiak3d/kodiak/internal/gpu"
	"github.com/kodiak3d/kodiak/internal/gpu/vulkan/vk"
)

const swapchainImages = 3

func (d *device) surfaceFormat() (gpu.Format, error) {
	offered, r := vk.Enumerate(func(n *uint32, p *vk.SurfaceFormatKHR) vk.Result {
		return d.instance.vk.GetPhysicalDeviceSurfaceFormatsKHR(d.adapter.handle, d.instance.surface, n, p)
	})
	if err := check("vkGetPhysicalDeviceSurfaceFormatsKHR", r); err != nil {
		return 0, err
	}
	for _, format := range []gpu.Format{gpu.BGRA8SRGB, gpu.RGBA8SRGB} {
		if slices.Contains(offered, vk.SurfaceFormatKHR{Format: formats[format], ColorSpace: vk.ColorSpaceSrgbNonlinearKHR}) {
			return format, nil
		}
	}
	return 0, errors.New("the window has no 8-bit sRGB format; set the display to 24-bit colour")
}

// unsyncedMode returns the best way to present without waiting for the display.
func (d *device) unsyncedMode() (vk.PresentModeKHR, error) {
	offered, r := vk.Enumerate(func(n *uint32, p *vk.PresentModeKHR) vk.Result {
		return d.instance.vk.GetPhysicalDeviceSurfacePresentModesKHR(d.adapter.handle, d.instance.surface, n, p)
	})
	for _, mode := range []vk.PresentModeKHR{vk.PresentModeMailboxKHR, vk.PresentModeImmediateKHR} {
		if r == vk.Success && slices.Contains(offered, mode) {
			return mode, nil
		}
	}
	return vk.PresentModeFifoKHR, check("vkGetPhysicalDeviceSurfacePresentModesKHR", r)
}

// imageSize returns the size that a window's images must have. Most systems dictate it; Wayland follows the wish.
func imageSize(caps *vk.SurfaceCapabilitiesKHR, wish vk.Extent2D) vk.Extent2D {
	if caps.CurrentExtent.Width != math.MaxUint32 {
		return caps.CurrentExtent
	}
	return vk.Extent2D{
		Width:  min(max(wish.Width, caps.MinImageExtent.Width), caps.MaxImageExtent.Width),
		Height: min(max(wish.Height, caps.MinImageExtent.Height), caps.MaxImageExtent.Height),
	}
}

// swapchainInfo fills in what follows from the window's abilities.
func swapchainInfo(caps *vk.SurfaceCapabilitiesKHR) *vk.SwapchainCreateInfoKHR {
	info := &vk.SwapchainCreateInfoKHR{
		SType:            vk.StructureTypeSwapchainCreateInfoKHR,
		MinImageCount:    max(swapchainImages, caps.MinImageCount),
		ImageColorSpace:  vk.ColorSpaceSrgbNonlinearKHR,
		ImageArrayLayers: 1,
		ImageUsage:       vk.ImageUsageColorAttachment | caps.SupportedUsageFlags&vk.ImageUsageTransferSrc,
		PreTransform:     caps.CurrentTransform,
		// The lowest bit, which is opaque wherever that is offered.
		CompositeAlpha: caps.SupportedCompositeAlpha & -caps.SupportedCompositeAlpha,
		Clipped:        vk.True,
	}
	if caps.MaxImageCount != 0 {
		info.MinImageCount = min(info.MinImageCount, caps.MaxImageCount)
	}
	if caps.SupportedTransforms&vk.SurfaceTransformIdentityKHR != 0 {
		info.PreTransform = vk.SurfaceTransformIdentityKHR // the compositor turns the picture for a turned screen
	}
	return info
}
