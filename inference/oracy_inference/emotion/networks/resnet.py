"""ResNet-18 up to its third stage, for small grey pictures. Layers are named as in timm."""

import torch
from torch import nn

MIDDLE_CHANNELS, DEEP_CHANNELS = 128, 256


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs  # a stage halves the map where it doubles the channels
        self.conv1 = nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False)
        self.bn1 = nn.BatchNorm2d(outputs)
        self.conv2 = nn.Conv2d(outputs, outputs, 3, padding=1, bias=False)
        self.bn2 = nn.BatchNorm2d(outputs)
        self.downsample = nn.Sequential()
        if stride > 1:
            self.downsample.append(nn.Conv2d(inputs, outputs, 1, stride, bias=False))
            self.downsample.append(nn.BatchNorm2d(outputs))

    def forward(self, maps: torch.Tensor) -> torch.Tensor:
        change = self.bn2(self.conv2(self.bn1(self.conv1(maps)).relu_()))
        return torch.relu_(change.add_(self.downsample(maps)))


def _stage(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(Block(inputs, outputs), Block(outputs, outputs))


class Trunk(nn.Module):
    """It has no max-pool, which would leave too little of so small a face."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(1, 64, 7, stride=2, padding=3, bias=False)
        self.bn1 = nn.BatchNorm2d(64)
        self.layer1 = _stage(64, 64)
        self.layer2 = _stage(64, MIDDLE_CHANNELS)
        self.layer3 = _stage(MIDDLE_CHANNELS, DEEP_CHANNELS)

    def forward(self, pictures: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """[n, 1, s, s] to the second and third stages' maps, s / 4 and s / 8 wide."""
        stem = self.bn1(self.conv1(pictures)).relu_()
        middle = self.layer2(self.layer1(stem.contiguous(memory_format=torch.channels_last)))
        return middle, self.layer3(middle)

    def start_from(self, imagenet: dict[str, torch.Tensor]) -> None:
        # Grey is the same in all three colours, so their kernels add up.
        grey = {**imagenet, "conv1.weight": imagenet["conv1.weight"].sum(1, keepdim=True)}
        self.load_state_dict({name: grey[name] for name in self.state_dict()})
