<?xml version="1.0" encoding="UTF-8"?>
{% import "parts.html" as parts %}
<quiz>
{% for topic, questions in bank.items() %}
{% set name = "%02d %s" | format(loop.index, topic.id) %}
<question type="category">
  <category><text>$course$/top/exam {{ exam.code }}/{{ name }}</text></category>
</question>
{% for question in questions %}
<question type="{{ 'multichoice' if question.is_choice else 'numerical' }}">
  <name><text>{{ name }} {{ "%02d" | format(loop.index) }}</text></name>
  <questiontext format="html">
    <text>{{ parts.on_screen(question, "@@PLUGINFILE@@") | forceescape }}</text>
    {% if question.picture %}
    <file name="{{ question.picture[0] | digest }}.png" path="/" encoding="base64">{{ question.picture[0] | base64 }}</file>
    {% endif %}
  </questiontext>
  <generalfeedback format="html"><text>{{ parts.solution(question) | forceescape }}</text></generalfeedback>
  <defaultgrade>{{ topic.points }}</defaultgrade>
  {% if question.is_choice %}
  <single>true</single>
  <shuffleanswers>true</shuffleanswers>
  <answernumbering>ABCD</answernumbering>
  {% endif %}
  {% for answer in question.answers %}
  <answer fraction="{{ 100 if answer.is_right else 0 }}" format="html">
    {% if question.is_choice %}
    <text>{{ answer.text | with_code }}</text>
    {% else %}
    <text>{{ answer.value[0] | number }}</text>
    <tolerance>{{ question.margin | number }}</tolerance>
    {% endif %}
    <feedback format="html"><text>{{ parts.why(answer) | forceescape }}</text></feedback>
  </answer>
  {% endfor %}
</question>
{% endfor %}
{% endfor %}
</quiz>
