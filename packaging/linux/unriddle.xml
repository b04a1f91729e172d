<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-unriddle">
    <comment>Unriddle work</comment>
    <sub-class-of type="application/json"/>
    <icon name="unriddle"/>
    <glob pattern="*.unriddle"/>
  </mime-type>
</mime-info>
