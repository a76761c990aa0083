<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ quiz }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ course.title() }} ({{ exam.code }})</title>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ exam.points }}</points_possible>
  <time_limit>{{ exam.minutes }}</time_limit>
  <allowed_attempts>1</allowed_attempts>
  <shuffle_answers>true</shuffle_answers>
  {# Or the first student to finish would see the solutions. #}
  <hide_results>always</hide_results>
  <available>false</available>
</quiz>
